"""English: sentences, words and their forms, all with offsets."""
