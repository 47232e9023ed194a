"""Made-up games with known truth: a script plays on a stage, and the timeline is filmed or turned into evidence."""
