"""What any page is drawn with: responses and error pages, sentences, chips and plots."""
