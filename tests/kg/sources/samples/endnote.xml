<?xml version="1.0" encoding="UTF-8"?><xml><records><record><ref-type name="Journal Article">17</ref-type>
<contributors><authors><author><style face="normal">Roe, A. B.</style></author><author><style>Müller, J.</style></author></authors>
<secondary-authors><author>Doe, D.</author></secondary-authors></contributors><auth-address>Bay University</auth-address>
<titles><title><style>Tides of </style><style face="italic">foam</style></title><secondary-title>Sea Letters</secondary-title></titles>
<pages>45-67</pages><volume>12</volume><number>3</number><dates><year>2020</year></dates><accession-num>17</accession-num>
<notes>1234-5678&#xD;Roe, Ann B&#xD;Müller, Jörg&#xD;Journal Article</notes><remote-database-provider>NLM</remote-database-provider>
<electronic-resource-num>10.5555/tides</electronic-resource-num></record></records></xml>
