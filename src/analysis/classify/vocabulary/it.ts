import type { Vocabulary } from '../topics.ts';

export const it: Vocabulary = {
  neutral: `
    mio-account note-legali sede-legale diritti-riservati dati-personali partita-iva in-corso social-media`,
  selling: `
    aggiungi-al-carrello spedizione-gratuita negozio-online shop-online acquista-ora
    | carrello spedizione resi disponibile esaurito saldi acquista pagamenti-sicuri shop novità`,
  retail: `
    negozio boutique libreria gioielleria fiorista ferramenta supermercato abbigliamento calzature
    cartoleria
    | regalo collezione moda scarpa gioiello accessorio arredamento borsa`,
  'food-drink': `
    ristorante trattoria osteria pizzeria pasticceria panificio gelateria enoteca birrificio cantina
    catering ricetta prenota-un-tavolo macelleria
    | cucina piatto vino birra caffè pranzo cena chef pizza pasta dolce antipasto ingrediente degustazione
    forno bar`,
  'travel-lodging': `
    hotel albergo agriturismo bed-and-breakfast b-b campeggio casa-vacanze agenzia-viaggi agenzia-di-viaggi
    turismo crociera mezza-pensione
    | camera soggiorno vacanza viaggio ospite notte colazione piscina spiaggia escursione itinerario tour`,
  health: `
    dentist* odontoiatr* medico clinica ospedale farmacia fisioterap* psicolog* psicoterap* veterinari*
    poliambulatorio ambulatorio paziente ortodonzia osteopat*
    | salute cura terapia visita trattamento dolore dott diagnosi chirurgia riabilitazione`,
  'beauty-fitness': `
    parrucchier* barbiere centro-estetico estetista palestra fitness yoga pilates manicure massaggio
    personal-trainer tatuaggio epilazione
    | bellezza capelli salone taglio unghie benessere viso trucco`,
  legal: `
    avvocato studio-legale notaio notarile diritto-civile diritto-penale diritto-del-lavoro contenzioso
    | diritto legale divorzio separazione tribunale successione risarcimento`,
  finance: `
    commercialista contabilità assicurazione assicurativo banca mutuo consulenza-fiscale
    consulente-finanziario dichiarazione-dei-redditi
    | fiscale tributario prestito investimento risparmio polizza bilancio finanziario`,
  'real-estate': `
    immobiliare immobile case-in-vendita
    | appartamento affitto vendita villa valutazione bilocale trilocale locazione mq`,
  'trades-construction': `
    idraulico elettricista impresa-edile edilizia ristrutturazione falegnam* serramenti imbianchino
    architetto costruzioni termoidraulic* giardinaggio
    | impianto caldaia tetto cantiere installazione riscaldamento bagno infissi`,
  automotive: `
    autofficina carrozzeria concessionaria gommista pneumatico auto-usate tagliando autoricambi moto
    | auto veicolo officina revisione motore meccanico freno`,
  manufacturing: `
    produttore lavorazioni-meccaniche stampaggio fonderia cnc tornitura fresatura macchinario
    meccanica-di-precisione
    | produzione industriale stabilimento acciaio componente lavorazione macchina iso-9001 lamiera stampo`,
  'transport-logistics': `
    logistica autotrasport* trasloco corriere spedizioniere taxi ncc
    | trasporto merce magazzino flotta camion dogana`,
  'software-it': `
    software informatico saas api gestionale sviluppatore hosting cybersecurity open-source linux
    prova-gratuita integrazioni
    | cloud app piattaforma server dati integrazione demo programmazione funzionalità`,
  'marketing-design': `
    marketing agenzia-di-comunicazione web-agency pubblicit* branding seo web-design graphic-design
    studio-grafico
    | comunicazione grafica design logo brand campagna creativo`,
  'business-services': `
    consulenza-aziendale selezione-del-personale agenzia-per-il-lavoro traduzione pulizie vigilanza
    coworking risorse-umane tipografia
    | consulenza consulente candidato strategia`,
  education: `
    scuola liceo università istituto-comprensivo asilo autoscuola accademia alunno didattica
    | corso studente docente lezione formazione iscrizione laurea esame insegnante`,
  'news-media': `
    quotidiano giornale rivista radio podcast cronaca testata giornalis*
    | notizia redazione politica attualità abbonati editoriale`,
  'arts-entertainment': `
    teatro museo cinema orchestra artista fotograf* festival concerto mostra spettacolo musicista
    galleria-d-arte scrittore
    | musica arte film biglietto danza opera pittura romanzo`,
  'sports-clubs': `
    calcio pallavolo basket tennis nuoto ciclismo atletica rugby asd a-s-d polisportiva
    associazione-sportiva
    | sport sportivo squadra campionato torneo allenamento partita stagione`,
  'charity-community': `
    volontari* beneficenza onlus umanitario banco-alimentare canile
    | dona donazione solidarietà 5x1000 povertà sostieni adozione`,
  religion: `
    parrocchia parrocchiale chiesa diocesi moschea sante-messe catechismo vangelo santuario
    | messa preghiera fede dio gesù parroco battesimo oratorio`,
  'public-administration': `
    comune-di sindaco consiglio-comunale albo-pretorio ministero anagrafe municipio giunta
    | comunale cittadino amministrazione-trasparente delibera tributi ufficio bando`,
  BUSINESS: `
    srl s-r-l s-p-a snc sas preventivo
    | cliente prezzo azienda servizi p-iva prenota listino`,
  PERSONAL: `
    blog-personale sito-personale mio-blog tempo-libero questo-blog
    | chi-sono mio mia miei io blog passione diario commento mi-chiamo`,
  NONPROFIT: `
    associazione onlus odv ets aps asd fondazione no-profit senza-scopo-di-lucro volontari*
    | socio dona donazione statuto 5x1000 tesseramento università`,
  GOVERNMENT: `
    statale istituto-comprensivo biblioteca-comunale ente-pubblico`,
  PARKED: `
    dominio-è-in-vendita dominio-in-vendita acquista-questo-dominio dominio-parcheggiato
    dominio-è-stato-registrato`,
};
