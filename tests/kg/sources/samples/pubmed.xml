<?xml version="1.0"?>
<!DOCTYPE PubmedArticleSet SYSTEM "absent.dtd">
<PubmedArticleSet>
<PubmedArticle><MedlineCitation><PMID>17</PMID><Article>
<Journal><JournalIssue><PubDate><MedlineDate>2020 May-Jun</MedlineDate></PubDate></JournalIssue><Title>Sea letters</Title></Journal>
<ArticleTitle>Tides of CO<sub>2</sub>.</ArticleTitle>
<Abstract><AbstractText Label="AIM">Why.</AbstractText><AbstractText>How.</AbstractText></Abstract>
<AuthorList>
<Author><LastName>Roe</LastName><ForeName>Ann B</ForeName><Identifier Source="ORCID">000000001111222X</Identifier><AffiliationInfo><Affiliation>Bay University. ann.roe@bay.example.</Affiliation></AffiliationInfo></Author>
<Author ValidYN="N"><LastName>Muler</LastName><ForeName>Jörg</ForeName></Author>
<Author><LastName>Müller</LastName><Initials>J</Initials><Suffix>Jr</Suffix></Author>
<Author><CollectiveName>Harbour Tide</CollectiveName></Author>
</AuthorList></Article>
<MeshHeadingList><MeshHeading><DescriptorName>Tidal Waves</DescriptorName></MeshHeading></MeshHeadingList></MedlineCitation>
<PubmedData><ArticleIdList><ArticleId IdType="doi">10.5555/tides</ArticleId></ArticleIdList>
<ReferenceList><Reference><Citation>Foam</Citation><ArticleIdList><ArticleId IdType="doi">10.5555/foam</ArticleId></ArticleIdList></Reference></ReferenceList></PubmedData>
</PubmedArticle>
<PubmedBookArticle><BookDocument><PMID>19</PMID><Book><BookTitle>Sea Reviews</BookTitle><PubDate><Year>2010</Year></PubDate>
<AuthorList Type="editors"><Author><LastName>Doe</LastName><ForeName>Di</ForeName></Author></AuthorList></Book>
<ArticleTitle>Spray</ArticleTitle><AuthorList Type="authors"><Author><LastName>Poe</LastName><ForeName>Carl</ForeName></Author></AuthorList>
</BookDocument></PubmedBookArticle>
</PubmedArticleSet>
