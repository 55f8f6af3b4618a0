- id: etwkit-check
  name: etwkit check
  description: Checks ETW manifests, recording profiles and regions files. Needs etwkit on the PATH.
  entry: etwkit check
  language: system
  files: (?i)(\.man|\.wprp|regions[^/]*\.xml)$
  require_serial: true
