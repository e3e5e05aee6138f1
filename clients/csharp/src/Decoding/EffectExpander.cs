using System;
using System.Collections.Generic;
using System.Numerics;
using Enfilade.V1;
using Google.Protobuf.Collections;

namespace Enfilade.Decoding
{
    /// <summary>
    /// Turns a snapshot's <c>effects</c> into the events and lists that they stand for. The layout
    /// of each record is in the comments of CompactEffects.
    /// </summary>
    internal sealed class EffectExpander
    {
        private const int ShotLength = 10;
        private const int DamageLength = 5;
        private const int GrenadeLength = 8;
        private const int SmokeLength = 5;
        private const int ItemLength = 5;
        private static readonly string[] Zones = { "", "head", "torso", "legs" };
        private static readonly CharacterState Nobody = new() { Name = "" };

        private readonly MessagePool _pool;
        private readonly List<Event> _others = new();

        public EffectExpander(MessagePool pool) => _pool = pool;

        public void Expand(MatchInfo match, ReadOnlySpan<CharacterState> rows, Snapshot snapshot)
        {
            if (snapshot.Effects is not { } effects) return;
            ExpandEvents(rows, snapshot);
            for (int at = 0; at < effects.Grenades.Count; at += GrenadeLength)
            {
                var grenade = (LiveGrenade)_pool.Take(LiveGrenade.Descriptor);
                grenade.Grenade = match.Grenades.At(effects.Grenades[at]).Name;
                grenade.Position = Message(Meters(effects.Grenades, at + 1));
                grenade.Velocity = Message(Meters(effects.Grenades, at + 4) * 10); // In decimetres.
                grenade.BurstTick = (uint)effects.Grenades.At(at + 7);
                snapshot.Grenades.Add(grenade);
            }
            for (int at = 0; at < effects.SmokeClouds.Count; at += SmokeLength)
            {
                var cloud = (SmokeCloud)_pool.Take(SmokeCloud.Descriptor);
                cloud.Center = Message(Meters(effects.SmokeClouds, at));
                cloud.Radius = effects.SmokeClouds.At(at + 3) / 100f;
                cloud.Density = effects.SmokeClouds.At(at + 4) / 1000f;
                snapshot.SmokeClouds.Add(cloud);
            }
            for (int at = 0; at < effects.Items.Count; at += ItemLength)
            {
                var item = (Item)_pool.Take(Item.Descriptor);
                item.Pickup = match.Pickups.Numbered(effects.Items[at])?.Name ?? "";
                item.Weapon = match.Weapons.Numbered(effects.Items.At(at + 1))?.Name ?? "";
                item.Position = Message(Meters(effects.Items, at + 2));
                snapshot.Items.Add(item);
            }
        }

        private static Vector3 Meters(RepeatedField<int> centimeters, int at) =>
            new Vector3(centimeters.At(at), centimeters.At(at + 1), centimeters.At(at + 2)) / 100;

        private static CharacterState Find(ReadOnlySpan<CharacterState> characters, int id)
        {
            int place = CharacterState.IndexOf(characters, (uint)id);
            if (place >= 0) return characters[place];
            return id == 0 ? Nobody : throw EnfiladeException.Malformed($"nobody has the id {id}");
        }

        // Merges three lists that are each in order: the shots, the damage and the other events.
        private void ExpandEvents(ReadOnlySpan<CharacterState> characters, Snapshot snapshot)
        {
            var (shots, damage) = (snapshot.Effects.Shots, snapshot.Effects.Damage);
            RepeatedField<Event> events = snapshot.Events;
            _others.Clear();
            for (int i = events.Count - 1; i >= 0; i--)
            {
                _others.Add(events[i]);
                events.RemoveAt(i);
            }
            int shotAt = 0, damageAt = 0, othersLeft = _others.Count;
            while (shotAt < shots.Count || damageAt < damage.Count)
            {
                bool isShot = damageAt >= damage.Count ||
                    (shotAt < shots.Count && shots[shotAt] < damage[damageAt]);
                var (records, at) = isShot ? (shots, shotAt) : (damage, damageAt);
                while (events.Count < records[at] && othersLeft > 0)
                    events.Add(_others[--othersLeft]);

                CharacterState actor = Find(characters, records.At(at + 2));
                string other = Find(characters, records.At(at + 3)).Name;
                var made = (Event)_pool.Take(Event.Descriptor);
                made.Tick = snapshot.Tick - (uint)records[at + 1];
                made.Actor = actor.Name;
                if (isShot)
                {
                    made.Shot = ReadShot(shots, at, actor.Position, other);
                    shotAt += ShotLength;
                }
                else
                {
                    made.Damaged = ReadDamage(snapshot.Effects, at, other);
                    damageAt += DamageLength;
                }
                events.Add(made);
            }
            while (othersLeft > 0) events.Add(_others[--othersLeft]);
        }

        private Shot ReadShot(RepeatedField<int> shots, int at, Vector3 feet, string hit)
        {
            var shot = (Shot)_pool.Take(Shot.Descriptor);
            Vector3 from = feet + Meters(shots, at + 4);
            shot.Hit = hit;
            shot.From = Message(from);
            shot.To = Message(from + Meters(shots, at + 7));
            return shot;
        }

        private Damaged ReadDamage(CompactEffects effects, int at, string by)
        {
            var damaged = (Damaged)_pool.Take(Damaged.Descriptor);
            int record = at / DamageLength;
            int zone = record < effects.DamageZones.Count ? effects.DamageZones[record] : 0;
            damaged.By = by;
            damaged.Amount = effects.Damage.At(at + 4);
            damaged.Zone = zone >= 0 && zone < Zones.Length ? Zones[zone] : "";
            return damaged;
        }

        private Vec3 Message(Vector3 vector) => ((Vec3)_pool.Take(Vec3.Descriptor)).Set(vector);
    }
}
