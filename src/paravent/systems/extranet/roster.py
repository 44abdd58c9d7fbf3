"""How organisers head the columns of a roster, and what importing it again leaves to play."""

from paravent.roster import headers
from paravent.roster.importing import Roster
from paravent.systems.extranet.sheets import Character

ROSTER = Roster(
    kind=Character,
    headers={
        "number": ("n°", "nº", "no", "num", "#", "id", "matricule", "numéro du personnage", "character number"),
        "name": headers.NAME,
        "player": (
            *("joueuse", "joueur/joueuse", "joueur·se", "joueur·euse", "participant", "nom du joueur"),
            *("nom du participant", "player name"),
        ),
        "npc": headers.NPC,
        "corporation": ("corpo", "mégacorpo", "mégacorp", "corp", "compagnie", "company"),
        "faction": (),
        "credits": ("solde", "argent", "crédits de départ", "solde de départ", "solde initial", "balance", "money"),
        "debt": (),
        "influence": ("points d’influence", "influence points"),
        "speciality": ("spécialité", "spé", "spécialisation d’influence", "specialty", "specialization"),
        "skills": ("talents", "aptitudes", "abilities"),
        "augmentations": ("implants",),
        "ores": (),
        "gear": ("matériel", "inventaire", "objets", "equipment", "inventory", "items"),
        "programs": (),
        "contacts": (),
        "contact_code": ("code",),
        "scan_code": ("code biométrique", "code de scan", "biométrie", "biometric code"),
        "notes": headers.NOTES,
        "gm_notes": (*headers.GM_NOTES, "notes de l’animation", "notes anim"),
    },
    number="number",
    unique=("number", "contact_code", "scan_code"),
    kept=("credits", "debt", "augmentations", "ores", "gear", "programs", "contact_code", "scan_code"),
    secret=("scan_code",),
    growing=("corporation", "skills"),
    through={"faction": "corporation"},
    synonyms={
        "skills": {
            "Piratage": "hacking",
            "Chasseur de prime": "bounty_hunter",
            "Chasseuse de prime": "bounty_hunter",
            "Chasseuse de primes": "bounty_hunter",
            "Fournisseur": "suppliers",
        }
    },
)
