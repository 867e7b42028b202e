<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented data. -->
<Message xmlns="urn:example:payroll">
  <MsgProperties>
    <MsgId>2026-0041</MsgId>
  </MsgProperties>
  <Employer>
    <Name>Kade &amp; Zn, BV</Name>
    <EmployerNr>00120034</EmployerNr>
    <Address>
      <City>Zwolle</City>
    </Address>
    <Employee>
      <Initials>T.</Initials>
      <FamilyName>Bakker</FamilyName>
      <Nat>NL</Nat>
      <EmploymentDate>2019-04-01</EmploymentDate>
    </Employee>
    <Employee>
      <Initials>Z.</Initials>
      <FamilyName>Öztürk</FamilyName>
      <Nat>TR</Nat>
      <EmploymentDate>2023-11-15</EmploymentDate>
    </Employee>
    <Employee>
      <Initials>M.</Initials>
      <FamilyName>Visser</FamilyName>
      <EmploymentDate/>
    </Employee>
  </Employer>
  <Employer>
    <Name>Harbor Tools</Name>
    <Employee>
      <Initials>A.</Initials>
      <FamilyName>Reed</FamilyName>
      <EmploymentDate>2025-01-06</EmploymentDate>
    </Employee>
    <EmployerNr>00000077</EmployerNr>
  </Employer>
  <Trailer employees="4"/>
</Message>
