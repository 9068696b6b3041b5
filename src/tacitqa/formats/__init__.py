"""Every file that users bring: one decoder, one table reader, documents and datasets."""
