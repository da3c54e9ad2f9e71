#include <bit>

#include "language/live/law_writer.hpp"
#include "language/session.hpp"
#include "language/statements/families.hpp"

namespace pawl {
namespace {

using namespace dimension;

ContactSettings settingsOf(const Arguments& given) {
  return {.stiffness = given.number("STIFFNESS"),
          .tangentialStiffness = given.number("TANGENTIAL_STIFFNESS"),
          .overlap = given.number("OVERLAP"),
          .restitution = given.number("RESTITUTION"),
          .friction = given.number("FRICTION"),
          .staticFriction = given.number("STATIC_FRICTION"),
          .rollingFriction = given.number("ROLLING_FRICTION")};
}

/// Null if the statement names none. Where the curve has no value, it keeps the nearest that it has.
std::shared_ptr<const FrictionCurve> frictionCurveOf(Session& session, const Arguments& given) {
  const Argument *ofSpeed = given.option("FRICTION_BY_SPEED"), *ofLoad = given.option("FRICTION_BY_LOAD");
  const Argument* named = ofSpeed != nullptr ? ofSpeed : ofLoad;
  if (named == nullptr) return nullptr;
  if ((ofSpeed != nullptr && ofLoad != nullptr) || given.option("FRICTION") != nullptr)
    throw Error(named->place(),
                "this gives the friction twice; keep one of FRICTION, FRICTION_BY_SPEED and FRICTION_BY_LOAD");
  LawWriter writer(session, given);
  const Formula law = writer.builder.finish(
      writer.function(named->parameter->name, writer.builder.argument(), ofLoad != nullptr ? kForce : kSpeed));
  if (std::ranges::any_of(law.sensors(), [](const Sensor& sensor) { return sensor.kind != Sensor::Kind::Argument; }))
    throw Error(named->place(),
                "a friction curve may depend on its argument alone; set it anew in a WHEN block instead");

  std::vector<double> values(kCurveNodes);
  for (uint64_t k = 0; k < kCurveNodes; ++k)
    values[k] = law(std::bit_cast<double>((kFirstCurveNode + k) << kCurveShift));
  const auto first = std::ranges::find_if(values, [](double value) { return std::isfinite(value); });
  if (first == values.end() && !session.isRehearsal())
    throw Error(named->place(), "this curve has no value for any number above 0; check its range");
  double last = first != values.end() ? *first : 0;
  for (double& value : values) value = std::max(last = std::isfinite(value) ? value : last, 0.0);
  return std::make_shared<const FrictionCurve>(FrictionCurve{ofLoad != nullptr, std::move(values)});
}

void checkFriction(const ContactSettings& settings) {
  if (settings.staticFriction && settings.staticFriction < settings.friction) {
    throw Error("STATIC_FRICTION is below the sliding friction, which no contact has; raise it, or leave it out");
  }
}

/// The solver knows no subsystems, so a rule for one becomes a rule for each of its parts. Returns all that the last
/// of those rules states.
ContactSettings addRule(Session& session, Item a, Item b, const ContactSettings& settings) {
  constexpr size_t kMostRules = 1'000'000;
  const Item merged{ItemKind::Supergroup, session.variables.context.merge};
  if (a == merged) std::swap(a, b);
  if (b == merged && a != merged) b = kEverything;  // as a partner, ALL means the host's bodies too
  const std::vector<Item> left = session.subsystems.partsOf(session.model, a),
                          right = session.subsystems.partsOf(session.model, b);
  if (left.empty() || right.empty())
    throw Error("a rule covers the bodies that a subsystem has now, and there are none; move it below them");
  if (left.size() * right.size() > kMostRules) {
    throw Error("these subsystems have over {} pairs of bodies; put the bodies in groups, and name those", kMostRules);
  }
  ContactRules& rules = session.model.contact;
  for (const Item one : left) {
    for (const Item other : right) rules.update(one, other, settings);
  }
  return rules.pairs.at(std::minmax(left.back(), right.back())).settings;
}

void setContact(Session& session, const Arguments& given) {
  ContactRules& rules = session.model.contact;
  ContactSettings settings = settingsOf(given);
  if (!given.positional.empty()) settings.model = static_cast<ContactModel>(given[0].choice());
  settings.frictionCurve = frictionCurveOf(session, given);
  checkFriction(settings);
  const Argument *a = given.option("BETWEEN"), *b = given.option("AND_WITH");
  if ((a == nullptr) != (b == nullptr)) {
    throw Error(
        "a rule needs both BETWEEN and AND_WITH; name the same thing twice for contact within it, or ALL for any "
        "partner");
  }
  const bool isRule = a != nullptr && b != nullptr;
  if (!isRule && session.leavesToMainMacro(given.place)) return;
  ContactSettings inForce = rules.defaults;
  inForce.update(isRule ? addRule(session, a->item(), b->item(), settings) : settings);
  if (!isRule) rules.defaults = inForce;

  if (inForce.model == ContactModel::Hertz &&
      (settings.stiffness || settings.tangentialStiffness || settings.overlap)) {
    throw Error("HERTZ takes its stiffnesses from the materials; set their YOUNG_MODULUS, or choose LINEAR");
  }
  if (settings.overlap && inForce.stiffness) {
    throw Error(given.option("OVERLAP")->place(),
                "OVERLAP guides the stiffness that pawl chooses, but a STIFFNESS is set; give only one of them");
  }
}

}  // namespace

void addContactStatements(std::vector<Statement>& table) {
  using namespace parameter;
  using enum Statement::Effect;
  constexpr ItemKinds kPartners = kBodies | anyOf(ItemKind::Material);
  const Parameter a = item("a", kPartners, "One side."),
                  b = item("b", kPartners, "The other side, which may be the same.");
  const Parameter staticFriction =
      number("STATIC_FRICTION", kRatio, kNotNegative, "What a contact that sticks can hold.")
          .otherwise("the sliding friction");

  table.push_back(
      {"SET CONTACT",
       Changes,
       {choice("law", {"LINEAR", "HERTZ", "HYSTERETIC"},
               "HERTZ takes its stiffnesses from the materials. HYSTERETIC unloads more steeply than it loads.")
            .otherwise("as before; at first LINEAR")},
       {number("STIFFNESS", kStiffness, kPositive, "Of linear contact.").otherwise("chosen by pawl"),
        number("RESTITUTION", kRatio, kShare, "The ratio of speeds that a head-on impact gives.").otherwise("0.3"),
        number("FRICTION", kRatio, kNotNegative, "Coulomb's coefficient in sliding.").otherwise("0.3"), staticFriction,
        function("FRICTION_BY_SPEED", kRatio, "The coefficient, of the speed of sliding.").otherwise("FRICTION"),
        function("FRICTION_BY_LOAD", kRatio, "The coefficient, of a contact's normal force.").otherwise("FRICTION"),
        number("TANGENTIAL_STIFFNESS", kStiffness, kPositive, "Of linear contact.").otherwise("2/7 of the stiffness"),
        number("ROLLING_FRICTION", kRatio, kNotNegative,
               "Resists rolling and twisting, up to this times the effective radius and the normal force.")
            .otherwise("0"),
        number("OVERLAP", kLength, kPositive, "What the stiffness that pawl chooses keeps overlap under.")
            .otherwise("1% of the smaller body's size"),
        item("BETWEEN", kPartners, "Makes this a rule for one pair.").otherwise("every pair"),
        item("AND_WITH", kPartners, "The other side of the rule.").otherwise("every pair")},
       setContact,
       "Sets how bodies touch, existing ones too. It changes only what it names."});
  table.push_back({"SET INTERACTION",
                   Changes,
                   {a, b, flag("touch", "Whether they collide.")},
                   {choice("DIRECTION", {"ANY", "RADIAL", "AXIAL"},
                           "Which contacts count: those whose normal is across, or along, the own Z of the pair's "
                           "older solid.")
                        .otherwise("as before; at first ANY")},
                   [](Session& session, const Arguments& given) {
                     ContactSettings settings{.interacts = given[2].flag()};
                     if (const Argument* direction = given.option("DIRECTION"))
                       settings.direction = static_cast<ContactDirection>(direction->choice());
                     addRule(session, given[0].item(), given[1].item(), settings);
                   },
                   "Overrides INTERACTION_MODE for a pair. Two fixed bodies never collide."});
  table.push_back({"SET FRICTION",
                   Changes,
                   {a, b, number("mu", kRatio, kNotNegative, "The coefficient of sliding friction.")},
                   {staticFriction},
                   [](Session& session, const Arguments& given) {
                     ContactSettings settings = settingsOf(given);
                     settings.friction = given[2].number();
                     checkFriction(settings);
                     addRule(session, given[0].item(), given[1].item(), settings);
                   },
                   "Sets the friction of a pair."});
}

}  // namespace pawl
