using System;
using System.Numerics;
using Enfilade.V1;
using Column = Enfilade.V1.CompactCharacters.Types.Column;

namespace Enfilade.Decoding
{
    /// <summary>A character in the compact encoding's whole numbers.</summary>
    internal readonly ref struct Row
    {
        /// <summary>How many columns this client knows.</summary>
        public const int Width = (int)Column.Weapon;

        private readonly ReadOnlySpan<int> _columns;

        public Row(ReadOnlySpan<int> columns) => _columns = columns;

        private int this[Column column] => _columns[(int)column - 1];

        /// <summary>
        /// Fills in all but the id, the name and the parts, which have no columns.
        /// </summary>
        public void Expand(MatchInfo match, ref CharacterState character)
        {
            character.Position = Vector(Column.PositionX, Column.PositionY, Column.PositionZ) / 100;
            character.Velocity = Vector(Column.VelocityX, Column.VelocityY, Column.VelocityZ) / 10;
            character.Facing = this[Column.Facing] / 4f;
            character.Pitch = this[Column.Pitch] / 4f;
            character.Action = (V1.Action)this[Column.Action];
            character.ActionTick = (uint)this[Column.ActionTick];
            character.Health = this[Column.Health];
            character.Stance = (Stance)this[Column.Stance];
            character.IsPlayer = this[Column.IsPlayer] != 0;
            character.Faction = match.Factions.At(this[Column.Faction]).Name;
            character.Archetype = match.Archetypes.At(this[Column.Archetype]);
            character.Animation = match.Animations.At(this[Column.Animation]);
            character.Skill = match.Skills.Numbered(this[Column.Skill]) ?? "";
            character.Weapon = match.Weapons.Numbered(this[Column.Weapon])?.Name ?? "";
        }

        private Vector3 Vector(Column x, Column y, Column z) => new(this[x], this[y], this[z]);
    }
}
