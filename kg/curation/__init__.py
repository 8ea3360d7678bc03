"""What curators work with: references to authors and mentions, the staff list, review and reasons."""
