using System;
using System.Collections.Generic;
using System.Linq;
using Enfilade.Decoding;
using Enfilade.V1;
using Google.Protobuf;

namespace Enfilade.Tests
{
    /// <summary>The compact decoder and the pooling parser, against the plain encoding.</summary>
    internal static class DecodingTests
    {
        private static readonly MatchInfo Tables = new()
        {
            Factions = { new FactionInfo { Name = "red" } },
            Archetypes = { new ArchetypeInfo() },
            Animations = { "idle" },
            Parts = { "helmet", "cape" },
        };

        public static void ABattleDecodesAsThePlainEncodingHasIt()
        {
            using var stage = new Stage(new CreateMatchRequest { Input = "demo", Stepped = true });
            using var spectator = stage.Director.Watch(new WatchRequest { MatchId = stage.Id });
            spectator.Until(() => spectator.Snapshot.Sequence > 0);
            var smoke = new Burst { At = new Vec3 { X = 1, Z = 2 }, Grenade = "smoke" };
            stage.Command(new Command { Burst = smoke });
            var query = new StateQuery { Snapshot = true };
            var step = new StepMatchRequest { MatchId = stage.Id, Query = query };
            var all = new Snapshot();
            var (pool, reused) = (new MessagePool(), new Snapshot());
            for (int i = 0; i < 900; i++)
            {
                Snapshot plain = stage.Call<StepMatchResponse>(step).State.Snapshot;
                spectator.Until(() => spectator.Snapshot.Tick == plain.Tick);
                ExpectSame(plain.Characters, spectator.Characters.ToArray(), ExpectSameCharacter);
                ExpectSameEffects(plain, spectator.Snapshot);
                Expect.Equal(spectator.Snapshot.Mode, plain.Mode);
                Expect.Equal(spectator.Snapshot.Objectives, plain.Objectives);
                Expect.Equal(spectator.Snapshot.Scoreboard, plain.Scoreboard);

                pool.Clear(reused);
                pool.Merge(reused, plain.ToByteArray());
                Expect.Equal(reused, plain);
                all.MergeFrom(plain);
            }
            Expect.That(all.Grenades.Count > 0 && all.SmokeClouds.Count > 0 &&
                all.Items.Count > 0 && all.Events.Any(each => each.Damaged != null),
                "the battle would have every effect");
        }

        public static void PartsAreJoinedAndUnknownColumnsPassedOver()
        {
            var first = new CompactCharacters
            {
                IdSteps = { 3 },
                Masks = { 1u << 31 | 1 },
                Differences = { 150, 99 },
                Names = { "a" },
                PartCounts = { 1 },
                Parts = { 1 },
            };
            var second = new CompactCharacters
            {
                IdSteps = { 2 },
                Masks = { 1 },
                Differences = { -50 },
                Names = { "b" },
            };
            var reader = new SnapshotReader();
            Expect.That(!reader.Add(Tables, Encode(first, more: true)), "it would wait for more");
            Expect.That(reader.Add(Tables, Encode(second)), "it would be whole");
            var rows = reader.Characters.ToArray()
                .Select(row => (row.Id, row.Name, row.Position.X, string.Concat(row.Parts)));
            Expect.That(rows.SequenceEqual(new[] { (3u, "a", 1.5f, "cape"), (5u, "b", -0.5f, "") }),
                "both rows would be read");
        }

        public static void AReusedSnapshotKeepsNothingOfTheLast()
        {
            var bare = new Snapshot { Compact = new CompactCharacters() };
            var full = new Snapshot(bare)
            {
                StartTick = 0,
                Mode = new ModeStatus { Kind = "domination", SecondsLeft = 9, Sides = { "red" } },
                Objectives = { new ObjectiveState { Name = "a", At = new Vec3 { X = 1 } } },
                Scoreboard = new() { Lines = { new ScoreLine { Name = "åda", Kills = 2 } } },
            };
            var reader = new SnapshotReader();
            foreach (Snapshot sent in new[] { full, full, bare, bare, full })
            {
                reader.Add(Tables, sent.ToByteArray());
                Expect.Equal(reader.Snapshot, sent);
            }
        }

        public static void AnUnchangedModeIsThatOfTheBaseline()
        {
            var reader = new SnapshotReader();
            string? KindAfter(uint sequence, uint baseline, string? kind, bool isSame = false)
            {
                var sent = new Snapshot { Sequence = sequence, SameMode = isSame };
                sent.Compact = new CompactCharacters { Baseline = baseline };
                if (kind != null) sent.Mode = new ModeStatus { Kind = kind };
                reader.Add(Tables, sent.ToByteArray());
                return reader.Snapshot.Mode?.Kind;
            }

            Expect.Equal(KindAfter(1, baseline: 0, "first"), "first");
            Expect.Equal(KindAfter(2, baseline: 1, "second"), "second");
            Expect.Equal(KindAfter(3, baseline: 1, null, isSame: true), "first");
            Expect.Equal(KindAfter(4, baseline: 3, null, isSame: true), "first");
            Expect.Equal(KindAfter(5, baseline: 4, null), null);
        }

        public static void MalformedSnapshotsAreNamed()
        {
            static void Refuse(byte[] bytes, string text) => Expect.Throws<EnfiladeException>(
                () => new SnapshotReader().Add(Tables, bytes), text);

            Refuse(Encode(new() { Baseline = 7 }), "baseline is unknown");
            Refuse(Encode(new() { IdSteps = { 0 } }), "ids do not rise");
            Refuse(Encode(new() { IdSteps = { 1 }, Masks = { 1 }, Names = { "a" } }), "no entry 0");
            Refuse(Encode(new() { Baseline = 7 })[..^1], "cut short");
            Refuse(new byte[] { 0x08, 0x80 }, "no end");
        }

        private static byte[] Encode(CompactCharacters compact, bool more = false) =>
            new Snapshot { Sequence = 1, More = more, Compact = compact }.ToByteArray();

        private static void ExpectSame<TPlain, T>(
            IList<TPlain> plain, IList<T> decoded, Action<TPlain, T> compare)
        {
            Expect.Equal(decoded.Count, plain.Count);
            for (int i = 0; i < plain.Count; i++) compare(plain[i], decoded[i]);
        }

        private static void ExpectSameCharacter(Character plain, CharacterState row)
        {
            Expect.Equal((row.Id, row.Name, row.Faction, row.Archetype.Name, row.IsPlayer),
                (plain.Id, plain.Name, plain.Faction, plain.Archetype, plain.IsPlayer));
            Expect.Equal((row.Health, row.Stance, row.Action, row.ActionTick),
                (plain.Health, plain.Stance, plain.Action, plain.ActionTick));
            Expect.Equal((row.Weapon, row.Skill, row.Animation, string.Join(",", row.Parts)),
                (plain.Weapon, plain.Skill, plain.Animation, string.Join(",", plain.Parts)));
            Expect.Near(row.Position, plain.Position.ToVector(), 0.01);
            Expect.Near(row.Velocity, plain.Velocity.ToVector(), 0.1);
            Expect.Near(Motion.Easing.Turn(row.Facing, plain.Facing), 0, 0.25);
            Expect.Near(row.Pitch, plain.Pitch, 0.25);
        }

        private static void ExpectSameEffects(Snapshot whole, Snapshot decoded)
        {
            // The end of a shot has been rounded to centimetres three times, on each axis.
            static void Near(Vec3 a, Vec3 b, double within = 0.03) =>
                Expect.Near(a.ToVector(), b.ToVector(), within);

            ExpectSame(whole.Events, decoded.Events, (plain, made) =>
            {
                if (plain.Shot == null)
                {
                    Expect.Equal(made, plain);
                    return;
                }
                Expect.Equal((made.Tick, made.Actor, made.Shot.Hit),
                    (plain.Tick, plain.Actor, plain.Shot.Hit));
                Near(made.Shot.From, plain.Shot.From);
                Near(made.Shot.To, plain.Shot.To);
            });
            ExpectSame(whole.Grenades, decoded.Grenades, (plain, made) =>
            {
                Expect.Equal((made.Grenade, made.BurstTick), (plain.Grenade, plain.BurstTick));
                Near(made.Position, plain.Position);
                Near(made.Velocity, plain.Velocity, 0.1);
            });
            ExpectSame(whole.SmokeClouds, decoded.SmokeClouds, (plain, made) =>
            {
                Near(made.Center, plain.Center);
                Expect.Near(made.Radius, plain.Radius, 0.01);
                Expect.Near(made.Density, plain.Density, 0.001);
            });
            ExpectSame(whole.Items, decoded.Items, (plain, made) =>
            {
                Expect.Equal((made.Pickup, made.Weapon), (plain.Pickup, plain.Weapon));
                Near(made.Position, plain.Position);
            });
        }
    }
}
