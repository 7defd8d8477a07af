"""Worked queries, which the dashboard offers and the tests run."""

EXAMPLES = {
    "Records that I lingered on": """\
SELECT ?record (SAMPLE(?label) AS ?name) ?seconds WHERE {
  { SELECT ?record (SUM(?time) AS ?seconds) WHERE {
      ?viewing pt:record ?record ; pt:secondsInView ?time
    } GROUP BY ?record }
  OPTIONAL { ?record ?property ?label FILTER REGEX(STR(?property), "(name|title)$") }
} GROUP BY ?record ?seconds ORDER BY DESC(?seconds) LIMIT 20""",
    "What I selected, and where": """\
SELECT ?time ?text ?address WHERE {
  ?action pt:action "select" ; schema:startTime ?time ; pt:visit/pt:address ?address ;
    schema:result/oa:hasSelector/oa:exact ?text
} ORDER BY DESC(?time) LIMIT 50""",
    "The blocks with most clicks": """\
SELECT ?name (COUNT(*) AS ?clicks) WHERE {
  ?action pt:action "click" ; schema:object ?block .
  ?block rdfs:label ?name
} GROUP BY ?name ORDER BY DESC(?clicks) LIMIT 20""",
    "Prices over time": """\
SELECT ?record ?time ?price WHERE {
  GRAPH ?page {
    ?page prov:generatedAtTime ?time .
    ?record a pt:Record ; ?property ?price FILTER STRENDS(STR(?property), "price")
  }
} ORDER BY ?record ?time LIMIT 200""",
}
