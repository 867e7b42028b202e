<!-- Invented data. -->
<d:feedback xmlns:d="urn:ietf:params:xml:ns:dmarc-2.0">
  <d:report_metadata>
    <d:org_name>Quiet Post</d:org_name>
    <d:report_id>q-7</d:report_id>
    <d:date_range><d:begin>1772409600000</d:begin><d:end>1772495999.0</d:end></d:date_range>
  </d:report_metadata>
  <d:policy_published><d:domain>shop.example</d:domain><d:p>none</d:p><d:sp>reject</d:sp><d:pct/></d:policy_published>
</d:feedback>
