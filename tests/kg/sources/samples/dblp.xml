<?xml version="1.0" encoding="ISO-8859-1"?>
<dblp>
<www mdate="2020-01-01" key="homepages/1"><author>Ann Roe</author><title>Home Page</title></www>
<article mdate="2020-01-01" key="journals/sea/Roe20">
<author orcid="0000-0000-1111-222X">Ann Roe 0002</author><author>J&ouml;rg M&uuml;ller</author>
<title>Tides &amp; <i>foam</i>.</title><year>2020</year><journal>Sea Lett.</journal>
<ee>https://sea.example/1</ee><ee>https://doi.org/10.5555/tides</ee><cite>...</cite><cite>journals/sea/Poe19</cite>
</article>
</dblp>
