"""What a page says of itself: JSON-LD, microdata, RDFa and Open Graph. Nothing is ever fetched."""
