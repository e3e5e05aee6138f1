---@meta
-- What a skill in Lua can use, for editors that read Lua Language Server annotations.

---@class Spot
---@field x number
---@field y number
---@field z number

---A belief about an enemy, which may be wrong.
---@class Contact
---@field position Spot Where its feet are thought to be.
---@field visible boolean Whether it is in sight now.
---@field age number Seconds since it was last perceived.
---@field uncertainty number In metres.
---@field source "seen"|"glimpsed"|"shot_at"|"heard"|"told"|"door"
---@field aiming boolean
---@field is_player boolean
---@field track integer The faction's number for it, or 0 for a mere disturbance.

---@class Friend
---@field position Spot
---@field sees_target boolean

---A pickup or a dropped weapon.
---@class Item
---@field position Spot
---@field name string? Of the pickup.
---@field weapon string?
---@field health integer
---@field rounds integer
---@field grenades integer

---@alias Where Spot|number[]|Contact|Friend|Item

---@class PositionQuery
---@field within? number The radius to search, in metres: 15 unless given, and at most 100.
---@field near? Where Its centre, which is the soldier unless given.
---@field hidden_from? Where|Where[]
---@field crouching? boolean It is enough to be hidden when crouching.
---@field in_view_of? Where|Where[]
---@field keep_away? number The least distance from every contact.
---@field weights? table<string, number> By term, such as nearness or cover.

---The soldier, as it knows itself.
---@class Me
---@field name string
---@field health integer
---@field max_health integer
---@field position Spot Where its feet are.
---@field post Spot Where it belongs when it has nothing to do.
---@field facing number In degrees.
---@field moving boolean Whether it is on a journey.
---@field armed boolean
---@field rounds integer In its magazine.
---@field spare_rounds integer? For that weapon; nil if there is no end to them.
---@field weapon string? The one in its hand.
---@field reloading boolean
---@field difficulty string
---@field suppression number From 0 to 1.
---@field pinned boolean
---@field target Contact?
---@field role string Its part in its squad's plan.
---@field skill string The skill that is running.
---@field time number Seconds since the match's first tick.
---@field since_hurt number In seconds.
---@field since_shot_at number In seconds.
---@field contacts Contact[]
---@field friends Friend[] The nearest 16 within 30 m.
---@field items Item[] The nearest 16 that its faction believes to be there.
---@field distance_to fun(self: Me, point: Where): number
---@field has_line_to fun(self: Me, point: Where): boolean Whether no wall hides a head there.
---@field best_position fun(self: Me, query?: PositionQuery): Spot?
---@field go_to fun(self: Me, point: Where, options?: {walk?: boolean, tactical?: boolean, within?: number}): boolean True once it is there.
---@field stop fun(self: Me)
---@field claim fun(self: Me, point: Where) Keeps friends from choosing that place.
---@field look_at fun(self: Me, point: Where)
---@field aim_at fun(self: Me, contact: Contact)
---@field fire_at fun(self: Me, point: Where)
---@field crouch fun(self: Me, crouches?: boolean)
---@field reload fun(self: Me)
---@field strike fun(self: Me)
---@field say fun(self: Me, line: string)

---@alias SkillHook fun(me: Me, memory: table, params: table)

---@class Skill
---@field wants fun(me: Me, memory: table, params: table): number, string An urge from 0 to 1, and why.
---@field enter? SkillHook
---@field update? SkillHook
---@field resume? SkillHook
---@field exit? SkillHook
skill = {}
