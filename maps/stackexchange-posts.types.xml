<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented sample. -->
<posts>
  <row Id="19" PostTypeId="9" CreationDate="2024-02-06T09:00:00.000" Score="0" />
  <row Id="110" PostTypeId="10" CreationDate="2024-02-06T09:00:00.000" Score="0" />
  <row Id="112" PostTypeId="12" CreationDate="2024-02-06T09:00:00.000" Score="0" />
  <row Id="113" PostTypeId="13" CreationDate="2024-02-06T09:00:00.000" Score="0" />
  <row Id="114" PostTypeId="14" CreationDate="2024-02-06T09:00:00.000" Score="0" />
  <row Id="115" PostTypeId="15" CreationDate="2024-02-06T09:00:00.000" Score="0" />
</posts>
