import type { Vocabulary } from '../topics.ts';

export const nl: Vocabulary = {
  neutral: `
    mijn-account rechten-voorbehouden algemene-voorwaarden social-media persoonsgegevens terecht`,
  selling: `
    in-winkelwagen in-winkelmand webshop webwinkel gratis-verzending
    | winkelwagen winkelmand verzending op-voorraad retourneren afrekenen uitverkocht levertijd
    morgen-in-huis shop`,
  retail: `
    winkel boetiek boekhandel juwelier bloemist supermarkt speciaalzaak tuincentrum kleding assortiment
    | cadeau collectie mode schoenen sieraden meubel speelgoed merken accessoires`,
  'food-drink': `
    restaurant eetcafé café bakkerij slagerij brouwerij catering pizzeria lunchroom menukaart recept
    brasserie tafel-reserveren
    | keuken gerechten diner lunch wijn bier koffie brood taart chef borrel koken bakken ingrediënten`,
  'travel-lodging': `
    hotel camping vakantiehuis vakantiepark vakantiewoning bed-and-breakfast b-b reisbureau overnacht
    rondreis reisblog per-nacht halfpension
    | vakantie kamer reizen reis verblijf gasten ontbijt strand bestemming`,
  health: `
    tandarts huisarts fysiotherap apotheek ziekenhuis kliniek psycholo dierenarts verloskundig thuiszorg
    patiënt orthodont tandheelkund
    | praktijk zorg behandeling gezondheid klachten therapie spoed medisch`,
  'beauty-fitness': `
    kapper kapsalon schoonheidssalon sportschool fitness yoga* pilates manicure pedicure massage
    nagelstudio personal-training barbier
    | salon knippen kleuren beauty huid wimpers wellness`,
  legal: `
    advocaat advocaten notaris arbeidsrecht familierecht strafrecht juridisch rechtsbijstand
    | recht scheiding ontslag geschil testament`,
  finance: `
    accountant boekhoud administratiekantoor belastingadvi verzekering hypothee hypotheken bank
    vermogensbeheer jaarrekening
    | belasting financieel pensioen lening beleggen sparen aangifte fiscaal`,
  'real-estate': `
    makelaar vastgoed woningaanbod huurwoning koopwoning
    | woning taxatie te-koop verhuur appartement verkoop waardebepaling`,
  'trades-construction': `
    loodgieter elektricien aannemer bouwbedrijf dakdekker schildersbedrijf hovenier installatiebedrijf
    timmer stukadoor architect verbouwing installatietechniek
    | renovatie nieuwbouw badkamer dak* ketel kozijn isolatie aanbouw warmtepomp`,
  automotive: `
    autobedrijf garage apk occasion autoschade autodealer bovag
    | auto banden onderhoud voertuig werkplaats proefrit`,
  manufacturing: `
    fabrikant machinebouw metaalbewerking verspaning spuitgiet cnc fabriek plaatwerk
    | productie industrie machine staal kunststof frezen lassen onderdelen`,
  'transport-logistics': `
    logistiek transportbedrijf verhuis verhuiz koerier taxi* expeditie wegtransport
    | transport vracht opslag distributie wagenpark chauffeur pallet`,
  'software-it': `
    software ict saas api hosting ontwikkelaar cybersecurity systeembeheer open-source linux gratis-proberen
    integraties
    | cloud app platform server koppeling netwerk demo automatisering functies`,
  'marketing-design': `
    marketing reclamebureau webdesign grafisch-ontwerp huisstijl branding seo communicatiebureau
    ontwerpbureau
    | ontwerp design merk logo campagne creatief`,
  'business-services': `
    uitzendbureau werving adviesbureau organisatieadvies vertaal schoonmaak beveiliging detachering
    consultancy drukkerij
    | advies coaching kandidaten personeel`,
  education: `
    school universiteit kinderopvang bijles rijschool onderwijs leerling opleiding
    | cursus les lessen student docent leren ouders examen`,
  'news-media': `
    krant dagblad tijdschrift omroep radio podcast journalist nieuwsblad
    | nieuws redactie politiek opinie abonnement column adverteren`,
  'arts-entertainment': `
    theater museum bioscoop orkest koor kunstenaar fotogra festival concert tentoonstelling voorstelling
    galerie band
    | muziek kunst film tickets dans expositie atelier`,
  'sports-clubs': `
    voetbal hockey tennis korfbal volleybal sportvereniging atletiek zwemvereniging wielren sportpark
    | sport club wedstrijd competitie toernooi training teams jeugd`,
  'charity-community': `
    vrijwillig goed-doel voedselbank buurthuis dierenasiel wijkvereniging
    | doneer donatie donateur armoede steun anbi`,
  religion: `
    kerk parochie moskee kerkdienst protestantse bijbel eredienst predikant
    | geloof god gebed viering jezus preek`,
  'public-administration': `
    gemeentehuis gemeenteraad burgemeester wethouder ministerie stadhuis burgerzaken waterschap
    | gemeente paspoort vergunning inwoners afval bestuur bekendmaking`,
  BUSINESS: `
    b-v bv vof offerte onze-klanten
    | klanten prijzen tarieven diensten bedrijf kvk btw vacatures`,
  PERSONAL: `
    persoonlijke-blog persoonlijke-website mijn-blog mijn-hobby vrije-tijd schrijf-ik
    | over-mij ik mijn blog hobby dagboek reacties`,
  NONPROFIT: `
    stichting vereniging vzw anbi vrijwillig lid-worden
    | leden bestuur doneer contributie donateur universiteit`,
  GOVERNMENT: `
    openbare-basisschool openbare-bibliotheek rijksoverheid`,
  PARKED: `
    domein-is-te-koop domeinnaam-is-te-koop domein-te-koop domeinnaam-is-geregistreerd
    domeinnaam-is-gereserveerd domein-is-gereserveerd`,
};
