<?xml version='1.0' encoding='utf-8'?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="en">
  <id>https://example.org/cards/</id>
  <title>Old Cards</title>
  <subtitle>Two card puzzles a day. Every card is face up, and every deal can be won.</subtitle>
  <updated>2027-03-02T00:00:00Z</updated>
  <icon>https://example.org/cards/static/art/icon-192.png</icon>
  <author>
    <name>Old Cards</name>
  </author>
  <link href="https://example.org/cards/" />
  <link rel="self" type="application/atom+xml" href="https://example.org/cards/feed.xml" />
  <entry>
    <id>urn:uuid:4d8d561d-3bbc-5af5-81f1-3a017b84e308</id>
    <updated>2027-03-02T00:00:00Z</updated>
    <title>Clear the board, 2027-03-02: Medium</title>
    <summary>Line cards up in threes until none is left.</summary>
    <link href="https://example.org/cards/#/daily/65/2027-03-02" />
  </entry>
  <entry>
    <id>urn:uuid:3821f513-bd22-5557-aec3-4e925c713fff</id>
    <updated>2027-03-02T00:00:00Z</updated>
    <title>Every card home, 2027-03-02: Medium</title>
    <summary>Bring each card to a cell that matches it.</summary>
    <link href="https://example.org/cards/#/daily/52/2027-03-02" />
  </entry>
  <entry>
    <id>urn:uuid:72abf40a-9f68-5370-a65a-d998631cf634</id>
    <updated>2027-03-01T00:00:00Z</updated>
    <title>Clear the board, 2027-03-01: Easy</title>
    <summary>Line cards up in threes until none is left.</summary>
    <link href="https://example.org/cards/#/daily/65/2027-03-01" />
  </entry>
  <entry>
    <id>urn:uuid:a9e31015-48d1-5c80-9287-b45f4f1b88e1</id>
    <updated>2027-03-01T00:00:00Z</updated>
    <title>Every card home, 2027-03-01: Easy</title>
    <summary>Bring each card to a cell that matches it.</summary>
    <link href="https://example.org/cards/#/daily/52/2027-03-01" />
  </entry>
</feed>