import type { Vocabulary } from '../topics.ts';

export const de: Vocabulary = {
  neutral: `
    normal optimal maximal minimal greifen interesse adresse vergessen anfertigung herunterladen einladen
    romantisch mein-konto vereinbar vereinfach vereint vereinigte mehrwertsteuer umsatzsteuer rechtliches
    datenschutz urheberrecht widerrufsrecht bankverbindung datenbank kreise social-media praxisnah
    praxisorientiert schulter bereich kontakt passwort haftungsausschluss gerecht amtsgericht
    registergericht erfahrung künstlich steuernummer pflegeleicht geduldig kostenlos`,
  selling: `
    in-den-warenkorb onlineshop online-shop versandkostenfrei webshop kostenloser-versand jetzt-kaufen
    | warenkorb versand kasse lieferzeit auf-lager ausverkauft merkzettel wunschliste bestseller neuheiten
    rücksendung retoure zahlungsarten inkl-mwst shop sale lieferbar widerruf`,
  retail: `
    fachgeschäft buchhandlung boutique juwelier einzelhandel supermarkt kaufhaus modehaus möbelhaus
    schuhhaus blumenladen florist hofladen bioladen spielwaren schreibwaren baumarkt gartencenter
    fachhandel ladengeschäft antiquariat bekleidung sortiment
    | laden mode schmuck möbel geschenk schuhe kollektion accessoires marken blumen gutschein filiale
    spielzeug handgemacht einkaufen produkte artikel`,
  'food-drink': `
    restaurant gasthaus gaststätte wirtshaus café bistro pizzeria trattoria bäckerei konditorei metzgerei
    fleischerei brauerei weingut winzer brennerei catering partyservice speisekarte mittagstisch
    biergarten imbiss rezept tisch-reservieren tischreservierung kaffeerösterei backstube eisdiele kneipe
    foodblog sauerteig weinprobe weinstube mittagsmenü
    | küche gasthof gerichte speisen essen wein bier kaffee kuchen torte brot brötchen frühstück pizza
    pasta schnitzel kochen backen zutaten lecker genuss vegan vegetarisch dessert riesling ruhetag suppe
    teig vorspeise hauptgang`,
  'travel-lodging': `
    hotel pension ferienwohnung ferienhaus gästehaus campingplatz jugendherberge reisebüro reiseveranstalter
    übernachtung doppelzimmer einzelzimmer halbpension kreuzfahrt rundreise reiseblog tourismus unterkunft
    pro-nacht reisebericht gästezimmer vollpension
    | rezeption urlaub reise zimmer gäste anreise ausflug wandern wanderung suite ferien strand gastgeber
    stellplatz aufenthalt erholung kurtaxe roadtrip nächte`,
  health: `
    radiolog notarzt rezeptbestellung arzt ärzte ärztin zahnarzt zahnärzt zahnmedizin hausarzt klinik
    krankenhaus apotheke physiotherapie ergotherapie logopädie psychotherapie heilpraktiker osteopathie
    tierarzt kieferorthopäd orthopäd pflegedienst pflegeheim hebamme patient sprechstunde sprechzeiten
    medizin krankengymnastik optiker hörgerät ordination dr-med
    | praxis gesundheit behandlung therapie vorsorge diagnostik schmerz impfung prophylaxe implantat
    krankenkasse pflege beschwerden erkrankung`,
  'beauty-fitness': `
    friseur frisör coiffeur kosmetik nagelstudio barbier barbershop fitness yoga* pilates maniküre
    pediküre fusspflege haarschnitt tattoo personal-training personal-trainer massage wimpern
    gesichtsbehandlung balayage haarstudio crossfit
    | salon haare haar styling schönheit beauty wellness sauna strähnen föhnen bart haut krafttraining
    probetraining studio entspannung make-up`,
  legal: `
    rechtsanwalt rechtsanwält anwalt anwält notar fachanwalt arbeitsrecht familienrecht strafrecht erbrecht
    mietrecht verkehrsrecht rechtsberatung rechtsgebiet strafverteidig gesellschaftsrecht advokatur
    fachanwält erstberatung partg
    | kanzlei recht mandant scheidung gericht kündigung testament beurkundung juristisch klage`,
  finance: `
    steuerberat steuerkanzlei steuererklärung wirtschaftsprüf buchhaltung buchführung versicherung
    sparkasse volksbank raiffeisen bank finanzberat baufinanzierung vermögensverwaltung geldanlage
    altersvorsorge treuhand jahresabschluss girokonto lohnabrechnung
    | steuer finanz kredit darlehen konto zinsen rente fonds aktien vermögen depot sparen mandant etf`,
  'real-estate': `
    immobilie immobilienmakler hausverwaltung eigentumswohnung mietwohnung wohnungsbau mietverwaltung
    liegenschaft
    | makler wohnung vermietung miete grundstück kaufpreis wohnfläche exposé eigentümer einfamilienhaus
    wertermittlung objekte mieter`,
  'trades-construction': `
    dachdecker elektriker elektroinstallation installateur sanitär heizung maler tischler schreiner
    zimmerei zimmerer bauunternehm fliesen gartenbau landschaftsbau gerüstbau trockenbau hochbau tiefbau
    architekt schlüsseldienst klempner spengler haustechnik stuckateur glaserei holzbau schlosserei
    wärmepumpe bedachung elektrotechnik flachdach steildach dachstuhl badsanierung innenausbau baufirma
    bauträger
    | handwerk meisterbetrieb sanierung renovierung neubau umbau fassade dach* bad montage dämmung
    photovoltaik fenster treppe notdienst rohbau pflaster elektro garten innung mauer holz baustelle`,
  automotive: `
    autohaus kfz* autowerkstatt gebrauchtwagen neuwagen reifen karosserie probefahrt autoservice autoteile
    motorrad ölwechsel hauptuntersuchung autovermietung oldtimer unfallinstandsetzung autolackier
    waschanlage
    | auto fahrzeug werkstatt inspektion bremsen tüv motor leasing pkw volkswagen audi bmw opel getriebe`,
  manufacturing: `
    maschinenbau fertigung hersteller zerspanung cnc spritzguss werkzeugbau anlagenbau giesserei
    blechbearbeitung metallverarbeitung kunststoff drehteile frästeile präzisionsteile sondermaschine
    formenbau stanzteile
    | industrie produktion maschine fräsen drehen stahl aluminium bauteil baugruppe komponenten iso-9001
    schweissen präzision konstruktion toleranz herstellung steuerung hydraulik prototyp`,
  'transport-logistics': `
    spedition logistik umzug umzüge kurier taxi* fracht stückgut güterverkehr busunternehmen
    flughafentransfer verzollung komplettladung teilladung
    | transport lager lagerung fuhrpark lkw sendung palette container fahrer zoll disposition
    kommissionierung`,
  'software-it': `
    software systemhaus it-service it-dienstleister it-sicherheit it-support it-lösungen it-beratung
    it-infrastruktur saas api edv programmier webhosting open-source linux entwickler informatik
    rechenzentrum managed-services kostenlos-testen demo-anfragen demo-buchen integrationen webentwicklung
    im-browser
    | cloud server app netzwerk schnittstelle backup hosting digitalisierung plattform it erp demo computer
    firewall automatisier github microsoft python ki funktionen daten anmelden`,
  'marketing-design': `
    werbeagentur marketing webdesign grafikdesign seo branding corporate-design designagentur kreativagentur
    digitalagentur designbüro suchmaschinenoptimierung werbetechnik kommunikationsdesign pr-agentur texter
    markenstrategie markenauftritt internetagentur webagentur markenentwicklung
    | agentur werbung design logo kampagne marke gestaltung kreativ content grafik print website webseiten
    gestalten marken kampagnen`,
  'business-services': `
    unternehmensberat personalvermittlung personaldienstleist personalberat zeitarbeit
    arbeitnehmerüberlassung übersetzung übersetzer dolmetsch gebäudereinigung büroreinigung
    unterhaltsreinigung sicherheitsdienst hausmeisterservice büroservice coworking consulting
    managementberatung facility druckerei objektschutz winterdienst glasreinigung
    | reinigung berater coaching recruiting führungskräfte strategie fachkräfte prozesse bewerber
    gewerbekunden`,
  education: `
    schule gymnasium universität hochschule kindergarten kita kindertagesstätte nachhilfe fahrschule
    akademie weiterbildung schüler unterricht studiengang studiengänge sprachkurs studierende kinderkrippe
    | kurs kurse lernen lehrer lehrkräfte bildung seminar prüfung studium abitur klasse eltern pädagog
    führerschein semester forschung kollegium`,
  'news-media': `
    zeitung nachrichten magazin zeitschrift radio podcast journalis tagblatt anzeiger lokalnachrichten
    schlagzeilen e-paper wochenblatt
    | redaktion politik meinung ausgabe abo abonnement leser reportage interview wetter lokales blaulicht
    sendung mediadaten ressort`,
  'arts-entertainment': `
    theater museum kino orchester chor band musiker künstler fotograf festival konzert ausstellung bildhauer
    spielplan kabarett oper schriftsteller album malerei musikverein kunstverein escape-room brettspiel
    comic skizzenbuch illustration
    | musik kunst galerie kultur film bühne tickets premiere atelier roman autor lesung tanz gedicht
    aquarell vorstellung songs zeichnen malen`,
  'sports-clubs': `
    sportverein turnverein fussball handball tennis volleyball basketball leichtathletik turnen
    schwimmverein golfclub ruder segel schützenverein eishockey judo karate radsport tsv sv fc tus
    mannschaft kreisliga badminton marathon reitverein bestzeit lauftreff
    | sport training turnier spieltag meisterschaft abteilung liga trainer saison wettkampf vereinsheim
    jugend tabelle schwimmen wettkämpfe`,
  'charity-community': `
    ehrenamt hilfsorganisation tierschutz tierheim nachbarschaftshilfe spendenkonto wohlfahrt obdachlos
    bürgerverein bürgerinitiative hilfswerk bedürftig selbsthilfe freiwillige-feuerwehr naturschutz
    flüchtlingshilfe heimatverein
    | spende tafel helfen hilfe engagement sozial geflüchtete armut patenschaft freiwillige gemeinnützig
    helfer freiwillig gönner mithelfen`,
  religion: `
    kirche kirchengemeinde pfarrei pfarre pfarramt gottesdienst moschee synagoge evangelisch katholisch
    predigt bibel kloster bistum seelsorge eucharistie konfirmation buddhis islamisch jesus freitagsgebet
    | glaube gott gebet taufe andacht christlich gemeinde messe segen pastor`,
  'public-administration': `
    rathaus bürgermeister stadtverwaltung gemeindeverwaltung gemeinderat stadtrat landratsamt
    bürgerservice bürgerbüro bürgeramt ministerium bundesamt landesamt standesamt amtsblatt
    kreisverwaltung gemeindeamt einwohnerkontrolle amtstafel
    | gemeinde stadt landkreis bürger behörde verwaltung bekanntmachung amtlich satzungen wahlen abfall
    personalausweis bebauungsplan einwohner kanton`,
  BUSINESS: `
    gmbh ag kg ohg gbr ug geschäftsführer inhaber angebot-anfordern unsere-kunden meisterbetrieb
    familienbetrieb fahrschule
    | kunden preise leistungen unternehmen agb referenzen karriere firma buchen ust termin-vereinbaren
    unverbindlich freiberuflich honorar mediadaten angebot zzgl`,
  PERSONAL: `
    private-homepage private-website private-seite privater-blog mein-blog meinem-blog mein-hobby
    meiner-freizeit persönlicher-blog persönliche-website privaten-homepage unsere-hochzeit ahnenforschung
    schreibe-ich blogge
    | über-mich ich mein mich mir hobby blog lebenslauf tagebuch gästebuch kommentare gedanken privat
    meine-frau mein-mann archiv`,
  NONPROFIT: `
    e-v gemeinnützig ggmbh verein ehrenamt mitglied-werden spendenkonto zvr mitgliederversammlung
    | spende mitglied vorstand satzung stiftung verband universität jahreshauptversammlung`,
  GOVERNMENT: `
    staatlich städtisch grundschule stadtbibliothek stadtbücherei körperschaft-des-öffentlichen-rechts
    | schulträger schulamt`,
  PARKED: `
    domain-steht-zum-verkauf domain-kaufen domain-ist-geparkt domain-wurde-registriert
    domain-ist-reserviert domain-ist-bereits-registriert domain-wurde-soeben
    | verwandte-suchanfragen`,
};
