"""Records what a script does to its images. All judgement is core's."""
