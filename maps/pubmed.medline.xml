<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented sample, in the older layout. -->
<MedlineCitationSet>
<MedlineCitation Owner="NLM" Status="MEDLINE">
<PMID>90000005</PMID>
<Article PubModel="Print">
<Journal><JournalIssue><PubDate><MedlineDate>Winter 1987</MedlineDate></PubDate></JournalIssue></Journal>
<ArticleTitle>An early note.</ArticleTitle>
<ELocationID EIdType="doi">10.5555/note.1</ELocationID>
<AuthorList><Author><LastName>Lind</LastName><ForeName>P</ForeName><Affiliation>Example Institute.</Affiliation></Author></AuthorList>
<Language>eng</Language>
</Article>
<MedlineJournalInfo><MedlineTA>Ex Notes</MedlineTA></MedlineJournalInfo>
</MedlineCitation>
</MedlineCitationSet>
