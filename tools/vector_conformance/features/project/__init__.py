"""The project file, and the implementations that it or a command line names."""
