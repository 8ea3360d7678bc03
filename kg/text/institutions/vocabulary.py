"""The written vocabulary of affiliations: which words are one term, and what the terms do in a name.

A term is spelled as Web of Science abbreviates the word. `lexicon.json.gz` adds the abbreviations that were learned.
"""


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _table(text: str) -> dict[str, str]:
    rows = (row.split() for row in text.split(";"))
    return {word.replace("_", " "): row[0].replace("_", " ") for row in rows for word in row}


# Each row is a term and its other forms, in ASCII. A star stands for any ending.
FORMS = _table("""
    univ universi* univerz* universz* univerc* uniwers* rijksuniv* uniw uni univers unversity yliopisto* egyetem*
    daigaku daxue sveucilist* panepistim* prifysgol ulikool* unibertsit* haskoli universtiy; univ_hosp
    universitatsklini* universitaetsklini* universitatsspital* universitaetsspital* uniklini* unispital
    universitetssjukhus* universitetssykehus* universitetshospital* uniklinikum; univ_med universitatsmedizin
    universitaetsmedizin; univ_med_ctr umc; state_univ_new_york suny; hosp_univ chu chru; city_univ_new_york cuny;
    technol_univ tu; polytech polytech* politec* politeh* politek* polytec* polytekn*; inst institu* istitut* ist
    instytut* instityut* instit enstitu* intezet* intitute kenkyujo; acad academ* akadem* accadem* akad; coll college*
    colleg colegio* collegi* kolej* koleg*; hosp hospital hospitals hospitalier* hospitalar* hospitalari* hopita* hop
    osped* spital* szpital* krankenhaus* klinikum* kliniken ziekenhuis sjukhus* sykehus* sygehus* hastane* nemocnic*
    sairaala byoin policlin* korhaz; clin clinic* cliniq* klinik klinisch* klin klinika kliniek klinicz*; infirm
    infirmary; ctr center* centre* centro centros centrum centrul centar zentrum zentr tsentr senter sentrum cntr ctrs
    merkez*; lab labs laborat* labo labor; sch school* schule ecole* escuela* escola* scuola szkola skola sekolah schl;
    hsch hochschule* hochsch fachhochschule fachhsch hogeschool hogskol* hoegskol* hogsk; fdn foundation* fondation*
    fundac* fondazion* stiftung stichting stiftelse* fundatia fond found; minist ministr* minister*; agcy agenc* agenzia
    agentur; council conseil consejo* conselho consiglio consell; museum musee* museo* museu* muzeum musei; observ
    observato* osservator*; soc societ* sociedad* social* sozial* gesellschaft gesell; assoc associa* asociac*; org
    organisation* organization* organizac* organizzaz*; adm administra* admin; author authority; commiss commissio*
    commissariat comision comissao; bur bureau; govt government* gouvernement gobierno gov; stn station* estacion*; lib
    library libraries bibliot*; dept departm* departem* departam* depart dipartim* dep dpt dpto depto deptt dip dipt abt
    abteilung afdeling avd bolum* katedr* zaklad* zakl afd fachbereich fachgebiet dapartment deparment; div divis*; sect
    section* seccion secao sez sezione sektion; fac facult* fakult* facolt* faculd* fak wydzial ufr; unit units unite
    unita unidad* unitat; grp group* grupo* gruppo gruppe groep grup arbeitsgruppe; program program*; chair lehrstuhl
    chaire catedra cattedra; serv servic* serviz* servei; team equipe* equipo; off office* oficina; natl nation* nacion*
    nazion* nat nacl nazl naz natsion* narodn* narodow* nasional natural* naturel* nacio; int internation* internacion*
    internazion* intl; fed federal* feder; state estadual estatal estado staatlich* gosudarstv* derzhavn* negeri; cent
    central* zentral*; reg region*; prov provinc*; cty county; dist district; municipal municip*; metropolitan
    metropol*; autonom autonom*; cathol catholi* catolic* cattolic* katholi* katolic*; pontif pontific*; free freie
    libre libera; super superior* superieur*; normal normale; gen general* geral; st saint sankt sint ste sainte; mt
    mount; park pk; ft fort; mem memorial; affiliated affil; royal real reale; mil militar*; technol technol* tecnol*
    teknol* tekhnol* tehnol* tech techn technic* techniq* technis* technik* tecn tecnic* teknik* teknis* tekhnich*
    tehnic* techno; sci science* scienti* scienz* cienc* cient* wissensch* wissensc nauk* bilim* sains; res research*
    recherche* rech ricerca ricerche ric investigac* invest pesquisa* forschung* forsch recerca onderzoek arastirma
    badan; engn engineering eng engg engr engin ingenier* ingn ingegner* engenhar* engenh genie muhendisl*; med medic*
    medizin* medecin* medycz* medyczn* meditsin* medisch*; hlth health sante salud saude salut salute gesundheit saglik;
    educ educa* edu; stud studies estudios estudos etudes etud; agr agricult* agric agri agricol* agrar*; appl applied
    aplicad* applique* angew*; adv advanced avanzad*; informat informat* inf info inform; comp computer* computing
    comput computac*; elect electric* electron* electr elec elettr* elektr* eletr*; commun communicat* comm comunicac*;
    telecommun telecom*; phys physic physics physical physik* physiq* fis fisic* fizik*; chem chemi* chim chimi* quim
    quimic*; biol biolog*; math mathemat* matemat* maths; econ econom* ekonom*; mat material* materia* mater; mech
    mechanic* mecani* mecan meccanic*; environm environ* env ambient*; syst system systems systeme* sistem* sys;
    management manag manage mgmt gestion gestao; ind industr*; dev develop* desarrollo desenvolv*; vet veterinar*; pharm
    pharmacy pharmacie farmacia; pharmaceut pharmaceut* farmaceut*; canc cancer; publ public publique publica publico;
    childrens children child kinder; womens women; peoples people; art arts artes; aeronaut aeronaut*; astronaut
    astronaut*; posts post; dent dental dentistry odontolog*; trop tropic*; tradit tradition*; mol molecul*; nucl
    nuclear* nucleai*; atom atomic* atomiq*; geol geolog*; psychiat psychiatr*; petr petroleum; min mining mines; def
    defense defence; lang language*; resources resource resour recursos; unitedstates usa; southern so; calif
    california; penn pennsylvania; amer american; 1 first 1st 1er; 2 second 2nd ii; 3 third 3rd iii; 4 fourth 4th iv; 5
    fifth 5th; 6 sixth 6th vi; 7 seventh 7th vii; 8 eighth 8th; 9 ninth 9th; 10 tenth 10th; corp corporation*
    corporacion inc incorporated ltd limited llc llp gmbh ggmbh mbh plc pty pvt pte srl bv kk ltda oy sarl company co
    spa kgaa bhd sdn aps
""")

# Runs of terms that stand for other terms.
PHRASES = _table("""
    unitedstates united_states; polytech polytech_univ univ_polytech poly_technol poly_technol_univ; univ dai_hoc;
    hosp_univ ctr_hosp_univ azienda_hosp_univ ctr_hosp_reg_univ; delhi new_delhi; home_minist home_off;
    cathol_univ_leuven ku_leuven; corp corp_corp corp_corp_corp private_corp
""")
FILLERS = _set("""
    a aan al am an and at au aux d da dal das de degli dei del dell della delle dello dem den der des di die do dos du e
    ed el em en et for from fuer fur het i im imeni in l la las le les lo los na no o och of og on para per pour the
    studi sur te to u und v van ve voor w y z zu zum zur named after its
""")

# Kinds of body. A university outranks whatever else an address names.
UNIVERSITY = _set("univ polytech hsch")
HOSPITAL = _set("hosp infirm")
# These stand by themselves, also beside a university.
BODY = _set("acad minist agcy council corp museum adm author commiss govt org assoc survey trust nhs")
# These are often a part of something else.
INSTITUTE = _set("inst coll sch ctr lab clin fdn observ bur stn lib soc network consortium")
UNIT = _set("dept div fac sect unit grp program chair serv team off branch discipline directorate core area umr")
KINDS = UNIVERSITY | HOSPITAL | BODY | INSTITUTE | UNIT
# Of units, these are also bodies of their own, such as the Office of the Chief Medical Examiner.
PUBLIC_UNIT = _set("off serv directorate unit program")
# Legal forms that are so only in capitals, at the end of a name.
FIRM_ENDINGS = _set("AG SA S.A AB AS NV N.V SAS SL S.L SE KG")
# Names of several universities, besides those that the lexicon has learned.
SYSTEMS = frozenset(
    {"china univ geosci", "china univ min technol", "china univ petr", "natl univ ireland", "southern illinois univ"}
)
# Federations, whose colleges are the institutions.
FEDERATIONS = frozenset({("univ", "london")})
# A country has one body of such a name.
NATIONAL = _set("""
    natl fed int minist govt royal european amer british chinese indian russian german french japanese korean italian
    italiano italiana spanish espanol espanola polish polska czech slovak hungarian austrian swiss swedish norwegian
    danish finnish dutch belgian hellenic portuguese turkish iranian egyptian african brazilian brasileiro brasileira
    mexican mexicano canadian australian bulgarian romanian serbian croatian ukrainian deutsch deutsche francais
    francaise irish scottish thai asian world army navy naval
""")
# Words of names that tell no body from another. The subjects of research are learned.
PLAIN = _set("""
    state cent reg prov cty dist municipal metropolitan city gen affiliated teaching key grad postgrad joint higher
    super special childrens womens peoples mem technol sci res engn med hlth educ stud appl adv publ mil community
    district main new open free normal 1 2 3 4 5 6 7 8 9 10 excellence collaborat innovat professor prof director
    student phd senior assistant associate fellow lecturer independent researcher consultant head candidate emeritus
    author corresponding correspondence address present current currently member scholar visiting private practice
    unaffiliated affiliation unknown none retired freelance tel fax cedex corporate consulting email phone mail
    electronic
""")
# What makes a part of an address a street or a building.
STREET = _set("""
    rd road street str strasse ave avenue av avda avenida blvd boulevard bd dr drive lane way pkwy parkway highway hwy
    rue rua via viale piazza piazzale plaza calle carrer carretera camino rodovia km ul ulitsa ulica jalan jl route
    allee platz weg pl place sq square box pob po bp cp bag pmb postfach apartado apdo bldg building edificio floor
    suite room rm hall campus ku cho gu dong shi dori ro gil prospekt pr chemin quai corso largo marg nagar park
    mailstop
""")
# Forms of countries that the gazetteer's sources lack.
COUNTRIES = _table("""
    US united_states_of_america eeuu; GB uk england scotland wales great_britain north_ireland northern_ireland; CN
    peoples_r_china p_r_china pr_china prc peoples_republic_of_china prchina mainland_china; KR korea republic_of_korea
    rep_of_korea south_korea; TW roc republic_of_china; RU russian_federation ussr; DE frg fed_rep_ger west_germany
    federal_republic_of_germany; NL holland; AE uae u_arab_emirates; TR turkey turkiye; CZ czech_republic
    czechoslovakia; IR ir_iran islamic_republic_of_iran; VN vietnam viet_nam; SY syrian_arab_republic; CD dem_rep_congo
    dr_congo democratic_republic_congo zaire; CG rep_congo congo; SA ksa kingdom_of_saudi_arabia; CI cote_ivoire
    ivory_coast; BA bosnia_herceg; PG papua_north_guinea; CF cent_afr_republ; DO dominican_rep; MK macedonia; SZ
    swaziland; PS palestine; MO macau macao; HK hong_kong hong_kong_sar hksar; GQ equat_guinea; ST sao_tome_prin; KN
    st_kitts_nevi; AG antigua_barbu; BN brunei_darussalam; MM myanmar; LY libyan_arab_jamahiriya
""")
# The postal and older short forms of regions, where addresses use them.
CODED_REGIONS = _set("US CA AU")
REGIONS = _table("""
    US-MA mass; US-IL ill; US-CT conn; US-MI mich; US-MN minn; US-WI wis; US-TX tex; US-FL fla; US-CO colo; US-TN tenn;
    US-AZ ariz; CA-ON ont; CA-QC pq que
""")
# Where the order of a name's words is fixed, because the name is not a translation.
ENGLISH_SPEAKING = _set("US GB CA AU NZ IE")
