"""What any page is drawn with: responses and error pages, words, chips and plots."""
