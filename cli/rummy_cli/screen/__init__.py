"""The full-screen table, the viewer and the opening menu, drawn with Textual."""
