"""What the command and the build rules offer, one file or folder each."""
