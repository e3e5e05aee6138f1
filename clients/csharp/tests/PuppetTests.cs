using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using Enfilade.V1;

namespace Enfilade.Tests
{
    /// <summary>A host game, on a real server.</summary>
    internal static class PuppetTests
    {
        public static void APuppetAndTheAiShootEachOther()
        {
            using var stage = new Stage(
                Stage.Range + "spawns: [{name: guard, faction: red, at: [0, 0, 0]}]");
            Puppeteer host = stage.Puppeteer();
            List<Event> events = Stage.EventsOf(host);
            var hero = new Puppet { Name = "hero", Faction = "blue", At = new() { Z = 8 } };
            hero.Health = 50; // Sent each time, so that it cannot die.
            host.SnapshotArrived += _ => host.Set(hero);
            host.Until(() => events.Any(it => it is { Actor: "hero", Damaged: { By: "guard" } }));
            Expect.Near(stage.Truth("hero")!.Position.ToVector(), new Vector3(0, 0, 8), 1e-3);

            host.SnapshotArrived += _ =>
                hero.FireAt = new Vec3().Set(host.Characters[0].Position + Vector3.UnitY);
            host.Until(() => events.Any(it => it is { Actor: "guard", Killed: { By: "hero" } }));
        }

        public static void GrenadesHitsAndRemovalsArriveInOrder()
        {
            using var stage = new Stage(Stage.Range);
            Puppeteer host = stage.Puppeteer();
            List<Event> events = Stage.EventsOf(host);
            var at = new Vec3 { X = 20 };
            var hero = new Puppet { Name = "hero", Faction = "blue", At = new Vec3() };
            host.Set(hero);
            host.Show(new ShowGrenade { Name = "bomb", Grenade = "frag", At = at });
            host.Damage(new Damage { Who = "hero", Amount = 10 });
            host.Until(() => host.Snapshot.Grenades.Count == 1 && host.Characters[0].Health == 90);

            host.Burst(new Burst { Name = "bomb", Grenade = "frag", At = at, Harmless = true });
            host.Remove("hero");
            host.Set(hero); // The other way round, these two would leave nobody.
            host.Until(() => host.Characters.Length == 1 && host.Characters[0].Health == 100);
            Expect.That(events.Any(each => each.Removed != null), "the first would have left");
            host.Until(() => events.Any(each => each.GrenadeBurst != null));

            host.Set(hero);
            host.Remove("hero");
            host.Until(() => host.Characters.Length == 0);
            Expect.That(events.All(each => each.CommandRejected == null), "none would be refused");
        }

        public static void MorePuppetsThanOneMessageHoldsAllArrive()
        {
            const int Count = 4000; // With these names, over the server's cap of 256 KB.
            using var stage = new Stage(Stage.Range);
            Puppeteer host = stage.Puppeteer();
            var puppet = new Puppet { Faction = "blue", At = new Vec3() };
            for (int i = 0; i < Count; i++)
            {
                puppet.Name = $"puppet.{i}".PadRight(60, 'x');
                puppet.At.Set(new Vector3(i % 64, 0, i / 64));
                host.Set(puppet);
            }
            host.Until(() => host.Characters.Length == Count);
            Expect.Near(stage.Truth(puppet.Name)!.Position.ToVector(), puppet.At.ToVector(), 1e-3);
        }
    }
}
