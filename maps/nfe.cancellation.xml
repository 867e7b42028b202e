<?xml version="1.0" encoding="UTF-8"?>
<procEventoNFe xmlns="http://www.portalfiscal.inf.br/nfe" versao="1.00">
  <evento><infEvento>
    <chNFe>35260300000000000191550010000000011000000010</chNFe><dhEvento>2026-03-03T09:00:00-03:00</dhEvento><tpEvento>110111</tpEvento>
    <nSeqEvento>1</nSeqEvento><detEvento><descEvento>Cancelamento</descEvento></detEvento>
  </infEvento></evento>
  <retEvento><infEvento><cStat>135</cStat><chNFe>35260300000000000191550010000000011000000010</chNFe><tpEvento>110111</tpEvento></infEvento></retEvento>
</procEventoNFe>
