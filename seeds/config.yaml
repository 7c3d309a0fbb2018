# Copy this to ~/.bowerbird.yaml, or name it with --config. docs/options.md lists every setting.
dir: ~/Pictures/bowerbird
min-width: 800
types: [jpeg, png, webp]
exclude:
  - '/(cart|checkout)\b'

crawl:
  max-visits: 500
  timelimit: 30m

hosts:
  example.com:
    frequency: 2
    per-host: 2
  example.org:
    render: always
    click: button.show-more
