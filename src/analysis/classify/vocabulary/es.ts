import type { Vocabulary } from '../topics.ts';

export const es: Vocabulary = {
  neutral: `
    mi-cuenta aviso-legal derechos-reservados datos-personales redes-sociales transferencia-bancaria
    política-de-privacidad política-de-cookies mano-de-obra medio-ambiente`,
  selling: `
    añadir-al-carrito agregar-al-carrito añadir-a-la-cesta tienda-online tienda-en-línea envío-gratis
    envío-gratuito comprar-ahora gastos-de-envío
    | carrito cesta envío devolución en-stock agotado más-vendidos novedades rebajas pago-seguro comprar
    oferta`,
  retail: `
    tienda boutique librería floristería florería joyería ferretería supermercado zapatería papelería
    juguetería mueblería ropa calzado
    | regalo colección moda mueble zapato juguete accesorio complementos joya ramo flor marca catálogo
    vestido talla producto`,
  'food-drink': `
    restaurante cafetería panadería pastelería pizzería taberna taquería cervecería bodega catering tapas
    receta asador marisquería gastronom* reservar-mesa reserva-tu-mesa menú-del-día repostería carnicería
    heladería obrador masa-madre nuestra-carta nuestro-menú parrillada mesón
    | cocina bar café plato postre vino cerveza comida cena chef carta sabor pan tarta arroz paella taco
    ingrediente degustación parrilla casero desayuno horno entrante carne pescado marisco ración`,
  'travel-lodging': `
    hotel hostal casa-rural alojamiento agencia-de-viajes camping albergue apartamento-turístico turismo
    crucero hospedaje posada por-noche blog-de-viajes media-pensión
    | viaje habitación vacaciones estancia noche playa excursión destino huésped piscina tour ruta escapada
    viajero suite turístico viajar cabaña`,
  health: `
    clínica médico dentista dental odontolog* hospital farmacia fisioterap* psicolog* veterinari*
    ortodoncia pediatr* podolog* paciente consultorio óptica nutricionista medicina osteopat* ginecolog*
    | salud tratamiento consulta terapia dolor cirugía diagnóstico implante rehabilitación doctor dr dra
    urgencia ansiedad lesión`,
  'beauty-fitness': `
    peluquería barbería salón-de-belleza centro-de-estética manicura pedicura depilación gimnasio fitness
    yoga pilates spa entrenador-personal entrenamiento-personal tatuaje masaje crossfit
    | belleza estética cabello pelo corte uña maquillaje facial pestaña mechas bienestar barba peinado
    musculación`,
  legal: `
    abogado bufete notaría notario procurador jurídico derecho-penal derecho-laboral derecho-civil
    derecho-de-familia derecho-mercantil abogacía juzgado
    | derecho despacho legal divorcio herencia despido juicio demanda indemnización reclamación tribunal
    reclamar`,
  finance: `
    asesoría-fiscal contabilidad contable contador seguros correduría banco hipoteca gestoría aseguradora
    préstamo asesor-financiero declaración-de-la-renta cooperativa-de-ahorro gestión-patrimonial factoraje
    financiera
    | fiscal impuesto financiero inversión crédito ahorro póliza nómina jubilación finanzas asesoría
    auditoría autónomo financiación simulador`,
  'real-estate': `
    inmobiliario bienes-raíces inmueble administración-de-fincas piso-en-venta casa-en-venta arriendo
    corretaje
    | piso vivienda alquiler propiedad venta chalet tasación dormitorio terreno departamento ático
    propietario recámara obra-nueva parcela`,
  'trades-construction': `
    fontaner* plomer* electricista reforma constructora construcción carpinter* albañil* cerrajer*
    arquitecto jardinería climatización impermeabiliz* instalaciones-eléctricas aire-acondicionado tejado
    remodelación
    | obra instalación calefacción caldera fachada reparación pintura baño cubierta arquitectura desatasco
    avería solar pintor`,
  automotive: `
    taller-mecánico concesionario neumático automóvil automotriz automoción chapa-y-pintura itv
    coche-de-ocasión vehículo-de-ocasión cambio-de-aceite llanta seminuevo moto recambio 0-km
    | coche vehículo auto taller mecánica freno motor embrague revisión diagnosis usados km pick-up`,
  manufacturing: `
    fabricante fábrica mecanizado fundición manufactura calderería inyección-de-plástico matricería cnc
    maquinaria metalúrgico troquel* fabricamos
    | fabricación industrial industria producción acero aluminio pieza soldadura plástico iso-9001 planta
    molde envase componente tolerancia`,
  'transport-logistics': `
    logística mudanza transportista mensajería paquetería taxi flete autocar transitario
    transporte-de-mercancías grupaje almacenaje guardamuebles
    | transporte carga mercancía flota camión almacén palet aduana distribución traslado contenedor embalaje`,
  'software-it': `
    software informático saas api ciberseguridad programador desarrollador hosting código-abierto linux
    devops erp soporte-técnico prueba-gratis prueba-gratuita solicita-una-demo integraciones desarrollo-web
    pruébalo-gratis
    | nube cloud aplicación app plataforma servidor datos integración sistema tecnología demo automatiz*
    programación github python funcionalidad funciones planes`,
  'marketing-design': `
    marketing publicidad diseño-web diseño-gráfico branding seo agencia-creativa agencia-digital
    identidad-visual identidad-corporativa estudio-de-diseño agencia-de-comunicación diseñador-gráfico
    imagen-corporativa pauta-digital manejo-de-redes google-ads
    | agencia diseño marca logo logotipo campaña creativo contenido posicionamiento comunicación página-web
    casos-de-éxito`,
  'business-services': `
    consultoría consultora selección-de-personal recursos-humanos traducción traductor limpieza
    trabajo-temporal seguridad-privada coworking reclutamiento imprenta headhunting guardia-de-seguridad
    vigilante
    | consultor talento candidato coaching estrategia vigilancia intérprete externalización liderazgo
    guardia control-de-accesos`,
  education: `
    colegio escuela universidad academia guardería autoescuela alumno alumnado bachillerato
    clases-particulares matrícula centro-educativo enseñanza oposiciones
    | curso formación educación educativo estudiante profesor clase aprender aprendizaje examen primaria
    secundaria máster campus instituto docente admisión`,
  'news-media': `
    periódico diario-digital revista radio podcast periodis* última-hora sucesos emisora
    | noticia diario actualidad opinión redacción editorial política suscríbete edición reportaje
    entrevista portada hemeroteca`,
  'arts-entertainment': `
    teatro museo cine orquesta coro artista fotógrafo fotografía festival concierto exposición
    galería-de-arte escultor espectáculo álbum escritor ilustrador flamenco cartelera poesía videojuego
    escape-room
    | música arte galería película entradas danza banda cultural pintura novela gira escenario canción
    libro juego`,
  'sports-clubs': `
    fútbol baloncesto balonmano tenis pádel club-deportivo atletismo natación ciclismo rugby voleibol golf
    judo kárate senderismo béisbol maratón
    | club deporte deportivo partido liga torneo campeonato temporada entrenamiento jugador cantera
    clasificación entrenador`,
  'charity-community': `
    voluntari* ong humanitario banco-de-alimentos protectora asociación-de-vecinos asociación-vecinal
    exclusión-social comedor-social benéfico
    | dona donación donar donativo solidario solidaridad pobreza vulnerable refugio adopción colabora
    apadrina cooperación hambre aportar`,
  religion: `
    parroquia parroquial iglesia mezquita sinagoga misa diócesis evangélico católico biblia catequesis
    cofradía eucaristía budis* jesucristo culto prédica bíblico
    | oración fe dios cristo bautismo pastor sacramento cristiano párroco evangelio hermandad jesús ofrenda
    adorar`,
  'public-administration': `
    ayuntamiento municipalidad alcalde alcaldía alcaldesa concejal concejalía sede-electrónica ministerio
    diputación gobierno-municipal padrón embajada consejería
    | municipal municipio trámite gobierno pleno ciudadano ordenanza transparencia licitación vecino
    secretaría bando`,
  BUSINESS: `
    s-l s-a s-r-l presupuesto nuestros-clientes cotización
    | cliente precio tarifa empresa nuestros-servicios reservar testimonio iva contratar freelance
    pide-cita`,
  PERSONAL: `
    blog-personal página-personal web-personal sitio-personal mi-blog tiempo-libre nuestra-boda este-blog
    mi-rincón ratos-libres mi-diario
    | sobre-mí soy mi mis yo blog afición aficionado currículum cv comentario comparto escribo me-llamo
    me-gusta hobby`,
  NONPROFIT: `
    sin-ánimo-de-lucro sin-fines-de-lucro asociación fundación ong hazte-socio voluntari* utilidad-pública
    | socio dona donación donativo junta-directiva asamblea estatutos club universidad`,
  GOVERNMENT: `
    colegio-público escuela-pública ceip ies biblioteca-pública organismo-público`,
  PARKED: `
    dominio-está-en-venta dominio-en-venta dominio-a-la-venta comprar-este-dominio dominio-aparcado
    dominio-ha-sido-registrado dominio-está-registrado
    | búsquedas-relacionadas`,
};
