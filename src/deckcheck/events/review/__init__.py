"""The organizer confirms readings and answers doubts."""
