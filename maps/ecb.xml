<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented sample. -->
<gesmes:Envelope xmlns:gesmes="http://www.gesmes.org/xml/2002-08-01" xmlns="http://www.ecb.int/vocabulary/2002-08-01/eurofxref">
	<gesmes:subject>Reference rates</gesmes:subject>
	<gesmes:Sender>
		<gesmes:name>European Central Bank</gesmes:name>
	</gesmes:Sender>
	<Cube>
		<Cube time='2026-03-03'>
			<Cube currency='USD' rate='1.1010'/>
			<Cube currency='JPY' rate='160.25'/>
			<Cube currency='GBP' rate='0.85000'/>
			<Cube currency='CHF' rate='0.9512'/>
		</Cube>
		<Cube time='2026-03-02'>
			<Cube currency='USD' rate='1.0995'/>
			<Cube currency='JPY' rate='161'/>
			<Cube currency='GBP' rate='0.85125'/>
			<Cube currency='CHF' rate='0.9498'/>
		</Cube>
	</Cube>
</gesmes:Envelope>
