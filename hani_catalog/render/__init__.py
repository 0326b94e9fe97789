"""What stands without a site: charts, sentences, sheets and debriefs."""
