"""The bytes of uploaded pictures and PDFs."""
