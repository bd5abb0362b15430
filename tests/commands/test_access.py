"""GMs, links and wipes are announced, logged and listed."""

import json

import pytest


@pytest.fixture
def tavern(game):
    return game.guild.create_text_channel("tavern")


def last_said_in(channel):
    return channel.history()[-1].content


async def test_appointing_and_dismissing_are_announced_logged_and_listed(game):
    role = game.guild.create_role("Referees")
    for who, kind, mention in ((game.other.actor, "member", f"<@{game.other.id}>"), (role, "role", f"<@&{role.id}>")):
        card = await game.gm("gm appoint", who=who)
        assert not card.private and mention in card
        assert mention in (await game.player("gm table")).fields["GMs"]
        assert f"<@{game.gm.id}>\n🎩 A {kind} is appointed as GM" in await game.player("log")

        card = await game.gm("gm dismiss", who=who)
        assert not card.private and mention in card
        assert mention not in await game.player("gm table")
        assert f"A {kind} is dismissed" in await game.player("log")
    assert str(game.other.id) not in "".join(game.rows())


async def test_linking_and_unlinking_are_told_to_both_channels_logged_and_listed(game, tavern):
    assert not (await game.gm("gm link", channel=game.channel, at=tavern)).private
    assert f"{tavern.mention} now plays" in last_said_in(game.channel)
    for channel in (game.channel, tavern):
        listed = (await game.player("gm table", at=channel)).fields["Channels"]
        assert listed == f"{game.channel.mention}, the table's own\n{tavern.mention}, linked"

    assert not (await game.gm("gm unlink", at=tavern)).private
    assert f"{tavern.mention} has its own table again" in last_said_in(game.channel)
    assert tavern.mention not in await game.player("gm table")
    log = await game.player("log")
    assert f"{tavern.mention} is linked" in log and f"{tavern.mention} is unlinked" in log


async def test_a_link_to_a_linked_channel_names_the_table_that_it_joins(game, tavern):
    await game.gm("gm link", channel=game.channel, at=tavern)
    card = await game.gm("gm link", channel=tavern, at=game.guild.create_text_channel("inn"))
    assert f"the table of {game.channel.mention}" in card and tavern.mention not in card


async def test_undo_passes_over_appointments_and_links(game, tavern):
    await game.player.makes()
    await game.gm("gm appoint", who=game.other.actor)
    await game.gm("gm link", channel=game.channel, at=tavern)
    assert "Brannoc" in await game.player("undo")
    assert "nothing to undo" in await game.gm.refused("undo")
    card = await game.gm("gm table")
    assert f"<@{game.other.id}>" in card and tavern.mention in card


async def test_an_appointments_entry_outlasts_an_undone_restore_and_can_be_exported(hero):
    await hero.gm("gm restore", file=("table.json", await hero.export()))
    await hero.gm("gm appoint", who=hero.other.actor)
    await hero.gm("undo")
    assert (await hero.player("log")).text.count("is appointed") == 1
    file = await hero.export()
    assert str(hero.other.id) not in json.dumps(json.loads(file))
    await hero.gm("gm restore", file=("table.json", file))
    assert "is appointed" in await hero.player("log")


async def test_a_wipe_is_told_to_every_channel_and_its_button_is_gone(hero, tavern):
    await hero.gm("gm link", channel=hero.channel, at=tavern)
    question = await hero.gm("gm wipe")
    assert question.private and "no longer be a GM" not in question
    card = await hero.gm.press(question, "Wipe the table")
    told = f"<@{hero.gm.id}> wiped the table of {hero.channel.mention}"
    assert not card.private and told in card and told in last_said_in(tavern)
    assert not question.message.components
    assert str(hero.gm.id) not in "".join(hero.rows())


async def test_an_appointed_gm_is_warned_that_a_wipe_ends_the_appointment(hero):
    await hero.gm("gm appoint", who=hero.other.actor)
    assert "leaves out appointed GMs, linked channels" in await hero.other("gm export")
    assert "GMs and links stay" in await hero.other("gm restore", file=("table.json", await hero.export()))
    question = await hero.other("gm wipe")
    assert "You will no longer be a GM" in question and "cannot `/gm restore`" in question


async def test_a_long_list_of_gms_fits_its_card(game):
    for number in range(50):
        await game.gm("gm appoint", who=game.guild.create_role(f"Role {number}"))
    listed = (await game.gm("gm table")).fields["GMs"]
    assert len(listed) <= 1_024 and listed.endswith("more")


async def test_an_archived_forum_post_is_told_of_a_link_and_a_wipe(game, tavern):
    post = await game.thread_in(game.guild.create_forum_channel("games"))
    await game.player.makes(at=post)
    game.bot.get_guild(game.guild.id)._remove_thread(post)  # As discord.py does when it is archived.
    await game.gm("gm link", channel=post, at=tavern)
    assert "now plays" in last_said_in(post)
    await game.gm.press(await game.gm("gm wipe", at=tavern), "Wipe the table")
    assert "wiped the table" in last_said_in(post)
