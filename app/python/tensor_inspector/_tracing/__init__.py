"""Records what a script does to its images. The C++ core does all the analysis."""
