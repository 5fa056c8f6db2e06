/* ---- Sheets ---- */

/* How an image divides into frames. Zeroed, it is one picture. Each frame comes out as if it had
 * been cut out, turned upright, processed alone and put back. */
typedef struct wick_sheet_options {
    wick_size grid;    /* the size of a cell */
    const char *atlas; /* an Aseprite or TexturePacker JSON file */
} wick_sheet_options;
