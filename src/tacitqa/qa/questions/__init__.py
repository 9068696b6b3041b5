"""What a question asks for, and about what."""
