<?xml version="1.0" encoding="ISO-8859-1"?>
<!DOCTYPE dblp SYSTEM "dblp.dtd">
<!-- Invented sample. -->
<dblp>
<article mdate="2025-01-20" key="journals/ex/MullerO24">
<author orcid="0000-0000-0000-0001">Ren&eacute;e M&uuml;ller</author>
<author>Kofi Owusu 0002</author>
<title>Sorting in <i>O</i>(n<sup>2</sup>) Space.</title>
<pages>1-19</pages>
<year>2024</year>
<volume>12</volume>
<journal>J. Ex. Algorithms</journal>
<number>3</number>
<ee type="oa">https://example.org/papers/19</ee>
<ee>https://doi.org/10.5555/ex.2024.19</ee>
<url>db/journals/ex/ex12.html#MullerO24</url>
</article>
<inproceedings mdate="2024-11-02" key="conf/exc/Sato23" publtype="withdrawn">
<author>Aiko Sato</author>
<title>Streams, Rows and Columns.</title>
<pages>44-51</pages>
<year>2023</year>
<booktitle>EXC</booktitle>
<crossref>conf/exc/2023</crossref>
<url>db/conf/exc/exc2023.html#Sato23</url>
</inproceedings>
<proceedings mdate="2024-11-02" key="conf/exc/2023">
<editor>Lars Str&oslash;m</editor>
<title>Proceedings of the Example Conference, EXC 2023</title>
<booktitle>EXC</booktitle>
<publisher>Example Press</publisher>
<series href="db/series/exn/index.html">Example Notes</series>
<volume>7</volume>
<year>2023</year>
<isbn>978-0-00-000000-2</isbn>
<isbn>978-0-00-000001-9</isbn>
</proceedings>
<www mdate="2022-06-30" key="homepages/00/1">
<author>Aiko Sato</author>
<title>Home Page</title>
<note type="affiliation">Example University</note>
</www>
<article mdate="2020-01-01" key="journals/ex/X20">
<title>Editorial.</title>
<year>2020</year>
<journal>J. Ex. Algorithms</journal>
</article>
</dblp>
