<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE PubmedArticleSet PUBLIC "-//NLM//DTD PubMedArticle, 1st January 2025//EN" "https://dtd.nlm.nih.gov/ncbi/pubmed/out/pubmed_250101.dtd">
<!-- Invented sample. -->
<PubmedArticleSet>
  <PubmedArticle>
    <MedlineCitation Status="MEDLINE" Owner="NLM">
      <PMID Version="1">90000001</PMID>
      <DateCompleted>
        <Year>2024</Year>
        <Month>05</Month>
        <Day>02</Day>
      </DateCompleted>
      <Article PubModel="Print-Electronic">
        <Journal>
          <ISSN IssnType="Electronic">0000-0019</ISSN>
          <JournalIssue CitedMedium="Internet">
            <Volume>41</Volume>
            <Issue>2</Issue>
            <PubDate>
              <Year>2024</Year>
              <Month>Mar</Month>
            </PubDate>
          </JournalIssue>
          <Title>Journal of invented results</Title>
          <ISOAbbreviation>J Invent Res</ISOAbbreviation>
        </Journal>
        <ArticleTitle>Growth of <i>E. coli</i> under CO<sub>2</sub>.</ArticleTitle>
        <Pagination>
          <StartPage>101</StartPage>
          <EndPage>109</EndPage>
          <MedlinePgn>101-9</MedlinePgn>
        </Pagination>
        <ELocationID EIdType="doi" ValidYN="Y">10.5555/jir.2024.101</ELocationID>
        <Abstract>
          <AbstractText Label="METHODS" NlmCategory="METHODS">We grew twelve cultures for a week, half of them in air and half in carbon dioxide, and counted the colonies every morning.</AbstractText>
          <AbstractText Label="RESULTS" NlmCategory="RESULTS">The cultures in air grew faster (<i>p</i> &lt; 0.05).</AbstractText>
        </Abstract>
        <AuthorList CompleteYN="Y">
          <Author ValidYN="Y">
            <LastName>Núñez</LastName>
            <ForeName>Ana M</ForeName>
            <Initials>AM</Initials>
            <Identifier Source="ORCID">0000-0000-0000-0001</Identifier>
            <AffiliationInfo>
              <Affiliation>Department of Microbiology, Example University, Madrid, Spain.</Affiliation>
            </AffiliationInfo>
            <AffiliationInfo>
              <Affiliation>Example Hospital, Madrid, Spain.</Affiliation>
            </AffiliationInfo>
          </Author>
          <Author ValidYN="Y">
            <CollectiveName>Culture Study Group</CollectiveName>
          </Author>
          <Author ValidYN="N">
            <LastName>Nunes</LastName>
            <ForeName>Ana M</ForeName>
            <Initials>AM</Initials>
          </Author>
        </AuthorList>
        <Language>eng</Language>
        <Language>spa</Language>
        <GrantList CompleteYN="Y">
          <Grant>
            <GrantID>EX 0042</GrantID>
            <Agency>Example Foundation</Agency>
            <Country>Spain</Country>
          </Grant>
        </GrantList>
        <PublicationTypeList>
          <PublicationType UI="D016428">Journal Article</PublicationType>
        </PublicationTypeList>
      </Article>
      <MedlineJournalInfo>
        <Country>England</Country>
        <MedlineTA>J Invent Res</MedlineTA>
      </MedlineJournalInfo>
      <ChemicalList>
        <Chemical>
          <RegistryNumber>0</RegistryNumber>
          <NameOfSubstance UI="D002245">Carbon Dioxide</NameOfSubstance>
        </Chemical>
      </ChemicalList>
      <CommentsCorrectionsList>
        <CommentsCorrections RefType="CommentIn">
          <RefSource>J Invent Res. 2024;41(3):200</RefSource>
          <PMID Version="1">90000009</PMID>
        </CommentsCorrections>
      </CommentsCorrectionsList>
      <MeshHeadingList>
        <MeshHeading>
          <DescriptorName UI="D002245" MajorTopicYN="N">Carbon Dioxide</DescriptorName>
        </MeshHeading>
        <MeshHeading>
          <DescriptorName UI="D004926" MajorTopicYN="N">Escherichia coli</DescriptorName>
          <QualifierName UI="Q000254" MajorTopicYN="Y">growth &amp; development</QualifierName>
          <QualifierName UI="Q000378" MajorTopicYN="N">metabolism</QualifierName>
        </MeshHeading>
      </MeshHeadingList>
      <KeywordList Owner="NOTNLM">
        <Keyword MajorTopicYN="N">culture</Keyword>
        <Keyword MajorTopicYN="N">gas</Keyword>
      </KeywordList>
    </MedlineCitation>
    <PubmedData>
      <History>
        <PubMedPubDate PubStatus="pubmed">
          <Year>2024</Year>
          <Month>2</Month>
          <Day>9</Day>
        </PubMedPubDate>
      </History>
      <PublicationStatus>ppublish</PublicationStatus>
      <ArticleIdList>
        <ArticleId IdType="pubmed">90000001</ArticleId>
        <ArticleId IdType="pmc">PMC9000001</ArticleId>
        <ArticleId IdType="doi">10.5555/jir.2024.101</ArticleId>
      </ArticleIdList>
      <ReferenceList>
        <Reference>
          <Citation>Anonymous. Colony counts. J Invent Res. 1998;15:3.</Citation>
          <ArticleIdList>
            <ArticleId IdType="doi">10.5555/jir.1998.3</ArticleId>
            <ArticleId IdType="pubmed">90000002</ArticleId>
          </ArticleIdList>
        </Reference>
        <ReferenceList>
          <Title>Further reading</Title>
          <Reference>
            <Citation>A handbook of gases. 2001.</Citation>
          </Reference>
        </ReferenceList>
      </ReferenceList>
    </PubmedData>
  </PubmedArticle>
  <PubmedArticle>
    <MedlineCitation Status="PubMed-not-MEDLINE" Owner="NLM">
      <PMID Version="1">90000002</PMID>
      <Article PubModel="Print">
        <Journal>
          <JournalIssue CitedMedium="Print">
            <Volume>15</Volume>
            <PubDate>
              <MedlineDate>1998 Dec-1999 Jan</MedlineDate>
            </PubDate>
          </JournalIssue>
          <Title>Journal of invented results</Title>
        </Journal>
        <ArticleTitle>Colony counts.</ArticleTitle>
        <Pagination>
          <MedlinePgn>3</MedlinePgn>
        </Pagination>
        <Language>eng</Language>
        <PublicationTypeList>
          <PublicationType UI="D016421">Editorial</PublicationType>
        </PublicationTypeList>
      </Article>
      <MedlineJournalInfo>
        <MedlineTA>J Invent Res</MedlineTA>
        <ISSNLinking>0000-0019</ISSNLinking>
      </MedlineJournalInfo>
    </MedlineCitation>
  </PubmedArticle>
  <PubmedBookArticle>
    <BookDocument>
      <PMID Version="1">90000003</PMID>
      <ArticleIdList>
        <ArticleId IdType="bookaccession">NBK900003</ArticleId>
      </ArticleIdList>
      <Book>
        <Publisher>
          <PublisherName>Example Press</PublisherName>
        </Publisher>
        <BookTitle book="exrev">Example Reviews</BookTitle>
        <PubDate>
          <Year>2020</Year>
        </PubDate>
        <AuthorList Type="editors">
          <Author>
            <LastName>Berg</LastName>
            <ForeName>Ida</ForeName>
          </Author>
        </AuthorList>
      </Book>
      <ArticleTitle book="exrev" part="agar">Agar plates</ArticleTitle>
      <Language>eng</Language>
      <AuthorList Type="authors">
        <Author>
          <LastName>Okafor</LastName>
          <Initials>C</Initials>
        </Author>
      </AuthorList>
      <PublicationType UI="D016454">Review</PublicationType>
      <Abstract>
        <AbstractText>How to pour them.</AbstractText>
      </Abstract>
    </BookDocument>
    <PubmedBookData>
      <PublicationStatus>ppublish</PublicationStatus>
      <ArticleIdList>
        <ArticleId IdType="pubmed">90000003</ArticleId>
        <ArticleId IdType="doi">10.5555/exrev.agar</ArticleId>
      </ArticleIdList>
    </PubmedBookData>
  </PubmedBookArticle>
  <DeleteCitation>
    <PMID Version="1">90000004</PMID>
  </DeleteCitation>
</PubmedArticleSet>
