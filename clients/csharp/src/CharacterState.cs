using System;
using System.Collections.Generic;
using System.Numerics;
using Enfilade.V1;

namespace Enfilade
{
    /// <summary>
    /// The protocol's Character as a value, which costs no allocation and may be kept.
    /// </summary>
    public struct CharacterState
    {
        /// <summary>It lasts through respawns, and is not used again within a round.</summary>
        public uint Id { get; internal set; }

        /// <summary>As in events.</summary>
        public string Name { get; internal set; }

        /// <summary>Its side.</summary>
        public string Faction { get; internal set; }

        /// <summary>Its kind, with its size and its speeds.</summary>
        public ArchetypeInfo Archetype { get; internal set; }

        /// <summary>False for the AI.</summary>
        public bool IsPlayer { get; internal set; }

        /// <summary>Where its feet are.</summary>
        public Vector3 Position { get; internal set; }

        /// <summary>In metres a second.</summary>
        public Vector3 Velocity { get; internal set; }

        /// <summary>In degrees: 0 looks along +Z and 90 along +X.</summary>
        public float Facing { get; internal set; }

        /// <summary>In degrees above the horizon.</summary>
        public float Pitch { get; internal set; }

        /// <summary>How tall it is now.</summary>
        public Stance Stance { get; internal set; }

        /// <summary>0 when it is dead or downed.</summary>
        public int Health { get; internal set; }

        /// <summary>What it holds, or "".</summary>
        public string Weapon { get; internal set; }

        /// <summary>What it is seen to do.</summary>
        public V1.Action Action { get; internal set; }

        /// <summary>When that began.</summary>
        public uint ActionTick { get; internal set; }

        /// <summary>The skill that it runs. Players are not told, and get "".</summary>
        public string Skill { get; internal set; }

        /// <summary>What to play.</summary>
        public string Animation { get; internal set; }

        /// <summary>What its look came to.</summary>
        public IReadOnlyList<string> Parts { get; internal set; }

        /// <summary>The place of an id among characters that are in order of id, or -1.</summary>
        public static int IndexOf(ReadOnlySpan<CharacterState> characters, uint id)
        {
            int low = 0, high = characters.Length;
            while (low < high)
            {
                int middle = (low + high) / 2;
                if (characters[middle].Id < id) low = middle + 1;
                else high = middle;
            }
            return low < characters.Length && characters[low].Id == id ? low : -1;
        }
    }
}
