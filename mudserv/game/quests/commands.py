"""The journal."""

from typing import Final

from mudserv.engine.content.terms import Goal
from mudserv.engine.content.zone import Quest
from mudserv.engine.dispatch import Turn, commands_under
from mudserv.engine.text import Line, Spans, document, literal, markup, sentence, with_actions
from mudserv.engine.world import Refused, Rights
from mudserv.game.clients.listing import counted, tap
from mudserv.game.quests import quests
from mudserv.game.quests.goals import review
from mudserv.game.quests.quests import Journal
from mudserv.game.targets import choose, handle, parse_selector

command = commands_under("quests")

_NO_OFFERS: Final = "Nobody here has work for you."
_NO_QUESTS: Final = "You have no quests."


def _name(quest: Quest, *verbs: str) -> Spans:
    """A tap names the quest by its id, since its number changes with the list."""
    word = handle(markup.strip(quest.name))
    actions = [f"quest {verb} {word}#{quest.id}" for verb in verbs]
    return with_actions(markup.spans(f"<title>{quest.name}"), *actions)


def _step(turn: Turn, quest: Quest) -> Spans:
    """What to do next."""
    done, needed = quests.progress_of(turn.player, quest), quests.needed(quest)
    recipient = None if quest.recipient is None else turn.world.catalog.mobs.get(quest.recipient)
    if done >= needed and quest.goal != Goal.DELIVER_ITEM and recipient:
        return markup.spans(f"Done. Go to {recipient.name}.")
    notes = [f"{done} of {needed}"] if needed > 1 else []
    if left := quests.time_left(turn.world, turn.player, quest):
        notes.append(f"{left} left")
    return markup.spans(quest.summary) + literal(f" ({', '.join(notes)})" if notes else "")


def _offers(turn: Turn) -> list[Quest]:
    return [quest for _, quest in quests.offers_of(turn.world, turn.player, turn.actor.room.mobs)]


def _offer_lines(turn: Turn) -> list[Line]:
    lines = []
    for number, quest in enumerate(_offers(turn), 1):
        why = quests.unreadiness(turn.world, turn.player, quest)
        lines.append(
            sentence(
                "{number}. {name}<dim>{why}</>: {summary}"
                if quest.summary
                else "{number}. {name}<dim>{why}</>",
                number=number,
                name=_name(quest, "accept"),
                why=f" ({why})" if why else "",
                summary=markup.spans(quest.summary),
            )
        )
    if not lines:
        return []
    hint = sentence("<dim>Take one with</> {accept}<dim>.</>", accept=tap("quest accept 1"))
    return [sentence("On offer here:"), *lines, hint]


def _journal(turn: Turn) -> list[Line]:
    journal = turn.player.facet(Journal)
    lines = [
        sentence(
            "{number}. {name}: {step}",
            number=number,
            name=_name(quest, "info", "abandon"),
            step=_step(turn, quest),
        )
        for number, quest in enumerate(quests.active_quests(turn.world, turn.player), 1)
    ]
    lines.insert(0, sentence("Your journal:" if lines else "You have no quests under way."))
    if journal.finished:
        money = turn.world.terms.currencies.get(quests.POINTS)
        lines.append(
            sentence(
                "<dim>You have finished {done}{points}.</>",
                done=counted(len(journal.finished), "quest"),
                points=f", and have {money.counted(turn.player.balance(quests.POINTS))}"
                if money
                else "",
            )
        )
    return lines + _offer_lines(turn)


def _chosen(among: list[Quest], typed: str, none: str) -> Quest:
    if not among:
        raise Refused(none)
    if (pin := parse_selector(typed).id) is not None:
        if found := [quest for quest in among if quest.id == pin]:
            return found[0]
        raise Refused("That quest is not in the list now.")
    index = choose(typed, [markup.strip(quest.name) for quest in among])
    if index is None or (not typed and len(among) > 1):
        raise Refused("Which quest? Give its number, from 1 to {last}.", last=len(among))
    return among[index]


def _info(turn: Turn, quest: Quest) -> list[Line]:
    lines = [Line(_name(quest)), *document(quest.briefing)]
    if quest.id in turn.player.facet(Journal).active:
        lines.append(sentence("<dim>To do:</> {step}", step=_step(turn, quest)))
    return lines


def _history(turn: Turn) -> list[Line]:
    known, finished = turn.world.catalog.quests, turn.player.facet(Journal).finished
    return [Line(_name(known[each])) for each in sorted(finished) if each in known]


@command("quests [<what:word>] [<which:text>]", aliases=("quest", "journal"), users=Rights.PLAYER)
def quests_(turn: Turn, what: str = "", which: str = "") -> None:
    """Read your journal, and take on work. Name a quest by its number or a word of its title.

    <pre>
    <command>quests</>           what you have to do
    <command>quest list</>       what is on offer here
    <command>quest accept N</>   take one on
    <command>quest info N</>     hear its story again
    <command>quest abandon N</>  give one up
    <command>quest history</>    those you have finished
    </pre>
    """
    world, player = turn.world, turn.player
    review(world, player)
    active = quests.active_quests(world, player)
    match what.lower():
        case "" | "progress" | "status":
            turn.page(_journal(turn))
        case "list":
            turn.page(_offer_lines(turn) or [sentence(_NO_OFFERS)])
        case "accept" | "join" | "take":
            quests.accept(world, player, _chosen(_offers(turn), which, _NO_OFFERS))
        case "info":
            turn.page(_info(turn, _chosen([*active, *_offers(turn)], which, _NO_QUESTS)))
        case "abandon" | "leave":
            quests.give_up(world, player, _chosen(active, which, _NO_QUESTS), "You give up {name}.")
        case "history":
            turn.page(_history(turn) or [sentence("You have finished none.")])
        case _:
            raise Refused("Try: <command>quest [list|accept|info|abandon|history]</>")
