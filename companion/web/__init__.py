"""The pages that the running companion serves to a home's browsers: the table screen, and a phone's camera."""
