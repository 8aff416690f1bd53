import type { Vocabulary } from '../topics.ts';

export const fr: Vocabulary = {
  neutral: `
    mon-compte mon-panier mes-démarches assurance-décennale mentions-légales droits-réservés
    données-personnelles réseaux-sociaux en-cours au-cours mise-en-oeuvre plan-du-site moteur-de-recherche
    carte-bancaire carte-cadeau savoir-faire infos-pratiques`,
  selling: `
    ajouter-au-panier boutique-en-ligne livraison-offerte livraison-gratuite frais-de-port vente-en-ligne
    | panier livraison en-stock paiement-sécurisé retours nouveautés meilleures-ventes soldes expédition
    épuisé acheter promo cgv colissimo`,
  retail: `
    boutique magasin librairie fleuriste bijouterie épicerie supermarché prêt-à-porter jardinerie
    quincaillerie papeterie maroquinerie brocante vêtement bijou concept-store caviste
    | cadeau collection mode chaussure meuble jouet accessoire bouquet fleur marque décoration robe rayon
    produit`,
  'food-drink': `
    restaurant bistrot bistro brasserie boulangerie pâtisserie traiteur pizzeria crêperie boucherie
    charcuterie fromagerie vigneron vignoble recette gastronom* réserver-une-table salon-de-thé
    chocolatier viennoiserie bar-à-vin plat-du-jour levain notre-carte menu-du-jour nos-menus
    | cuisine café chef plat dessert vin bière déjeuner dîner pain gâteau dégustation gourmand saveur
    terroir fait-maison midi ingrédient cuvée pizza carte four entrées fromage viande poisson formule`,
  'travel-lodging': `
    hôtel gîte chambre-d-hôte maison-d-hôte camping agence-de-voyage location-de-vacances
    hébergement-touristique auberge-de-jeunesse tourisme croisière nuitée carnet-de-voyage blog-voyage
    par-nuit nos-chambres demi-pension la-nuit
    | voyage séjour chambre vacances nuit petit-déjeuner piscine circuit destination randonnée plage
    hébergement auberge excursion chalet voyageur itinéraire road-trip valise`,
  health: `
    médecin dentiste dentaire clinique hôpital pharmacie kinésithérap* ostéopath* psycholog* psychothérap*
    infirmier vétérinaire orthodont* orthophon* sage-femme opticien médical patient ehpad podolog*
    chirurgien doctolib médecine
    | santé soin consultation traitement douleur thérapie rééducation docteur dr urgence ordonnance
    vaccination implant`,
  'beauty-fitness': `
    coiffure coiffeur barbier institut-de-beauté esthéticien manucure épilation spa fitness yoga pilates
    salle-de-sport musculation coach-sportif tatou* onglerie massage soin-du-visage balayage crossfit
    | beauté salon cheveu coupe coloration brushing ongle maquillage bien-être détente barbe cil esthétique
    vernis visage`,
  legal: `
    avocat notaire notarial huissier barreau commissaire-de-justice droit-de-la-famille droit-du-travail
    droit-pénal droit-des-affaires contentieux juridique
    | droit divorce succession litige tribunal honoraires maître défense procédure licenciement`,
  finance: `
    expert-comptable expertise-comptable comptabilité comptable assurance banque courtier
    gestion-de-patrimoine mutuelle épargne crédit-immobilier prêt-immobilier fiduciaire
    commissaire-aux-comptes hypothè* prêteur
    | crédit fiscal fiscalité placement retraite impôt paie financier investissement prévoyance bilan taux
    audit`,
  'real-estate': `
    immobilier syndic gestion-locative maison-à-vendre appartement-à-vendre
    | appartement estimation location vente louer à-vendre copropriété terrain locataire propriétaire
    mandat biens pièces loyer`,
  'trades-construction': `
    plombier plomberie électricien couvreur menuis* maçon maçonnerie charpent* chauffagiste paysagiste
    serrur* carrel* rénovation btp architecte toiture terrassement peintre-en-bâtiment ravalement plâtr*
    zinguerie élagage chaudière pompe-à-chaleur
    | travaux artisan chauffage dépannage chantier isolation construction bâtiment électricité façade
    décennale rge pose salle-de-bain couverture climatisation sanitaire`,
  automotive: `
    garage automobile carrosserie concessionnaire pneu contrôle-technique vidange garagiste
    véhicule-d-occasion voiture-d-occasion moto pare-brise
    | voiture véhicule auto mécanique révision frein occasion moteur embrayage renault peugeot citroën`,
  manufacturing: `
    fabricant usinage usine fonderie chaudronnerie tôlerie décolletage injection-plastique plasturgie
    mécanique-de-précision sous-traitance fabrication-industrielle cnc
    | fabrication industriel industrie production machine acier inox aluminium soudure fraisage tournage
    iso-9001 outillage série prototype bureau-d-études`,
  'transport-logistics': `
    transporteur logistique déménag* fret taxi vtc affrètement entreposage autocar coursier
    transport-routier transitaire garde-meuble
    | transport entrepôt marchandise camion flotte palette stockage colis chauffeur douane messagerie`,
  'software-it': `
    logiciel informatique saas api infogérance cybersécurité développeur open-source hébergement-web
    programmation linux esn devops essai-gratuit demander-une-démo intégrations sans-carte-bancaire
    développement-web
    | cloud application serveur plateforme réseau données sauvegarde intégration démo code erp numérique
    automatis* github python fonctionnalité utilisateur`,
  'marketing-design': `
    marketing agence-de-communication agence-web agence-digitale graphiste graphisme identité-visuelle
    référencement seo publicité branding webdesign design-graphique création-de-site relations-presse
    studio-de-création charte-graphique direction-artistique stratégie-digitale
    | communication agence design logo marque créatif campagne stratégie contenu print site-internet
    site-web`,
  'business-services': `
    cabinet-de-conseil recrutement intérim traduction traducteur nettoyage gardiennage secrétariat coworking
    ressources-humaines consulting imprimerie propreté domiciliation conseil-en-management interprète
    | consultant conseil rh candidat coaching management dirigeant externalisation transformation`,
  education: `
    école lycée collège université crèche auto-école soutien-scolaire centre-de-formation
    organisme-de-formation enseignement cours-particuliers scolarité qualiopi
    | élève formation cours étudiant pédagog* scolaire enseignant professeur apprendre diplôme rentrée
    inscription examen campus classe licence bac`,
  'news-media': `
    journal magazine radio podcast journalis* faits-divers quotidien-régional hebdomadaire actualité-locale
    média-indépendant gazette
    | actualité rédaction à-la-une politique info abonnement abonner édition enquête reportage chronique
    météo émission édito média abonné s-abonner`,
  'arts-entertainment': `
    théâtre musée cinéma orchestre chorale musicien artiste photograph* festival concert exposition
    spectacle sculpt* galerie-d-art billetterie album opéra écrivain illustrateur escape-game poésie
    | musique art galerie film scène culturel danse oeuvre peinture roman auteur tournée jeu livre
    aquarelle`,
  'sports-clubs': `
    football rugby tennis handball basket basketball volley judo karaté athlétisme natation cyclisme
    club-sportif association-sportive pétanque golf aviron escalade équitation fc licencié marathon
    | club sport sportif match entraînement championnat tournoi saison compétition joueur stade entraîneur
    classement`,
  'charity-community': `
    bénévol* caritatif humanitaire solidarité aide-alimentaire banque-alimentaire faire-un-don
    protection-animale sans-abri entraide association-de-quartier maraude
    | don solidaire précarité refuge adoption réfugié donateur démuni exclusion collecte agir`,
  religion: `
    paroisse paroissial église mosquée synagogue messe diocèse culte évangél* catholique abbaye bible
    catéch* bouddhis* aumônerie jésus
    | prière foi dieu baptême chrétien prêtre pasteur sacrement imam temple spirituel`,
  'public-administration': `
    mairie maire conseil-municipal préfecture ministère hôtel-de-ville communauté-de-communes état-civil
    conseil-départemental administration-communale démarches-administratives ambassade
    | commune municipal communal démarche urbanisme élu ville-de arrêté délibération habitant déchet
    citoyen élection service-public`,
  BUSINESS: `
    sarl sas sasu eurl rcs devis nos-clients srl sprl
    | client tarif prix entreprise société prestation nos-services siret réserver témoignage freelance ttc
    ht références tva payer`,
  PERSONAL: `
    blog-personnel site-personnel site-perso page-perso mon-blog temps-libre notre-mariage généalogie
    ce-blog je-partage blog-perso
    | je j-ai mon mes ma moi blog cv passion carnet commentaire qui-suis-je amateur loisir`,
  NONPROFIT: `
    association loi-1901 but-non-lucratif asbl bénévol* faire-un-don adhérer utilité-publique ong
    | adhérent adhésion don fondation assemblée-générale cotisation membre associatif club université`,
  GOVERNMENT: `
    école-publique établissement-public éducation-nationale collège-public lycée-public médiathèque`,
  PARKED: `
    domaine-est-à-vendre domaine-à-vendre domaine-est-réservé domaine-a-été-enregistré domaine-a-été-réservé
    acheter-ce-domaine domaine-parqué page-de-parking
    | recherches-associées`,
};
