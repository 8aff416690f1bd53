import type { Vocabulary } from '../topics.ts';

export const pt: Vocabulary = {
  neutral: `
    minha-conta aviso-legal direitos-reservados dados-pessoais redes-sociais política-de-privacidade
    livro-de-reclamações`,
  selling: `
    adicionar-ao-carrinho loja-online loja-virtual frete-grátis portes-grátis comprar-agora
    | carrinho frete envio trocas devolução estoque esgotado mais-vendidos comprar sem-juros promoção`,
  retail: `
    loja boutique livraria floricultura florista joalheria ourivesaria supermercado papelaria roupa
    calçado
    | presente coleção moda sapato brinquedo acessório vestido`,
  'food-drink': `
    restaurante padaria pastelaria confeitaria pizzaria churrascaria cervejaria cafeteria lanchonete
    cardápio ementa receita vinícola catering tasca
    | cozinha prato vinho cerveja café almoço jantar chef sobremesa sabor bolo pão petisco ingrediente`,
  'travel-lodging': `
    hotel pousada hostel alojamento hospedagem agência-de-viagens turismo resort cruzeiro meia-pensão
    | viagem quarto suíte férias praia hóspede estadia passeio roteiro destino piscina`,
  health: `
    clínica médico dentista dentário odontolog* hospital farmácia fisioterap* psicolog* veterinári*
    paciente consultório ortodontia medicina
    | saúde tratamento consulta terapia exame dor cirurgia implante dr dra`,
  'beauty-fitness': `
    cabeleireiro barbearia salão-de-beleza manicure depilação ginásio fitness yoga pilates musculação
    personal-trainer massagem tatuagem
    | beleza estética cabelo unha academia treino corte maquiagem`,
  legal: `
    advogado advocacia notário cartório jurídico oab solicitador
    | direito trabalhista divórcio tribunal inventário previdenciário`,
  finance: `
    contabilidade contábil contabilista contador seguros corretora-de-seguros banco empréstimo
    imposto-de-renda
    | fiscal imposto crédito investimento financeiro poupança tributário`,
  'real-estate': `
    imobiliário imóvel creci
    | apartamento aluguel arrendamento venda moradia terreno condomínio locação`,
  'trades-construction': `
    construtora construção canalizador encanador eletricista carpintaria marcenaria remodelação reforma
    arquiteto serralharia jardinagem
    | obra telhado pintura instalação arquitetura canalização`,
  automotive: `
    oficina-mecânica automóvel automotivo concessionária pneu funilaria seminovo autopeças troca-de-óleo
    | carro veículo oficina mecânica motor revisão viatura`,
  manufacturing: `
    fabricante fábrica usinagem metalúrgico fundição cnc metalomecânica injeção-de-plástico
    | fabricação fabrico indústria industrial produção aço peça molde máquina`,
  'transport-logistics': `
    transportadora logística mudanças táxi transitário armazenagem
    | transporte carga frota mercadoria caminhão camião armazém`,
  'software-it': `
    software informática saas api desenvolvedor programador cibersegurança linux erp teste-grátis
    integrações
    | nuvem cloud aplicativo plataforma sistema servidor dados tecnologia integração funcionalidade planos`,
  'marketing-design': `
    marketing publicidade design-gráfico web-design branding seo identidade-visual agência-digital
    | agência design marca campanha comunicação criativo`,
  'business-services': `
    consultoria recrutamento recursos-humanos tradução limpeza terceirização coworking segurança-privada
    | consultor candidato talento estratégia`,
  education: `
    escola colégio universidade faculdade creche aluno ensino matrícula vestibular explicações
    | curso aula educação professor formação estudante aprender`,
  'news-media': `
    jornal revista rádio podcast jornalis* últimas-notícias
    | notícia redação política opinião edição reportagem colunista`,
  'arts-entertainment': `
    teatro museu cinema orquestra artista fotógrafo fotografia festival concerto exposição espetáculo
    escritor
    | música arte galeria filme ingresso bilhete banda dança`,
  'sports-clubs': `
    futebol futsal basquete voleibol andebol ténis natação atletismo clube-desportivo judo
    | clube esporte desporto campeonato torneio atleta treino jogo`,
  'charity-community': `
    voluntári* ong ipss banco-alimentar humanitário solidariedade-social
    | doe doação donativo solidariedade vulnerabilidade adoção apoie`,
  religion: `
    paróquia igreja diocese missa evangélico catequese bíblia culto mesquita
    | oração fé deus jesus pastor batismo`,
  'public-administration': `
    prefeitura câmara-municipal junta-de-freguesia prefeito vereador ministério autarquia munícipe
    | município municipal governo secretaria licitação edital cidadão ouvidoria`,
  BUSINESS: `
    lda ltda orçamento nossos-clientes
    | cliente preço empresa serviços cnpj`,
  PERSONAL: `
    blog-pessoal site-pessoal meu-blog tempo-livre este-blog
    | sobre-mim eu meu minha sou blog diário comentário`,
  NONPROFIT: `
    sem-fins-lucrativos associação fundação ong ipss voluntári*
    | sócio associado doação estatutos clube universidade`,
  GOVERNMENT: `
    escola-pública escola-estadual escola-municipal agrupamento-de-escolas biblioteca-municipal`,
  PARKED: `
    domínio-está-à-venda domínio-à-venda comprar-este-domínio domínio-estacionado domínio-foi-registrado`,
};
