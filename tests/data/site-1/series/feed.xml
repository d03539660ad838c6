<?xml version='1.0' encoding='utf-8'?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="ru">
  <id>https://example.org/cards/</id>
  <title>Open Cards</title>
  <subtitle>Две логические задачи с картами каждый день. У каждой одно решение, и угадывать не придётся.</subtitle>
  <updated>2027-03-02T00:00:00Z</updated>
  <icon>https://example.org/cards/static/art/icon-192.png</icon>
  <author>
    <name>Open Cards</name>
  </author>
  <link href="https://example.org/cards/" />
  <link rel="self" type="application/atom+xml" href="https://example.org/cards/feed.xml" />
  <entry>
    <id>urn:uuid:95d43deb-4439-513f-ad59-ee3cd62e6d09</id>
    <updated>2027-03-02T00:00:00Z</updated>
    <title>Чистое поле, 2027-03-02: Средне</title>
    <summary>Собирайте карты в линии, пока поле не опустеет.</summary>
    <link href="https://example.org/cards/#/series/65/2027-03-02" />
  </entry>
  <entry>
    <id>urn:uuid:1af7612a-b077-51fa-88a6-a9b89217da4e</id>
    <updated>2027-03-02T00:00:00Z</updated>
    <title>Все по домам, 2027-03-02: Средне</title>
    <summary>Верните каждую карту на её клетку.</summary>
    <link href="https://example.org/cards/#/series/52/2027-03-02" />
  </entry>
  <entry>
    <id>urn:uuid:a91f9d2c-f29e-5a4a-a109-1f0a4bf11daf</id>
    <updated>2027-03-01T00:00:00Z</updated>
    <title>Чистое поле, 2027-03-01: Легко</title>
    <summary>Собирайте карты в линии, пока поле не опустеет.</summary>
    <link href="https://example.org/cards/#/series/65/2027-03-01" />
  </entry>
  <entry>
    <id>urn:uuid:4c7575cc-d7d8-534f-8761-46548f234fa0</id>
    <updated>2027-03-01T00:00:00Z</updated>
    <title>Все по домам, 2027-03-01: Легко</title>
    <summary>Верните каждую карту на её клетку.</summary>
    <link href="https://example.org/cards/#/series/52/2027-03-01" />
  </entry>
</feed>