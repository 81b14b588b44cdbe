"""Records what a script does to its pictures. All judgement is core's."""
