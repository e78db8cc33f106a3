"""What stands behind a learner's calls: the record, mock exams, and what the notebook shows."""
