// The statements for sources and sinks of particles. live/batches.cpp works them.

#include <cmath>

#include "language/statements/families.hpp"
#include "language/statements/zones.hpp"
#include "parts/room.hpp"

namespace pawl {
namespace {

using namespace dimension;

constexpr size_t kKeyword = 2;

Flow& addFlow(Session& session, const Arguments& given) {
  const Zone zone = zoneOf(given, kKeyword);
  if (leastDepthOf(zone) == 0 && session.doubt == Doubt::None)
    throw Error(given[kKeyword + 2].place(), "the region is flat; give it some depth in each direction");
  std::vector<Flow>& flows = session.model.flows;
  session.declare(given[0], {ItemKind::Flow, static_cast<uint32_t>(flows.size())});
  return flows.emplace_back(Flow{.name = session.spell(given[0]),
                                 .place = given.place,
                                 .particles = given[1].item(),
                                 .zone = zone,
                                 .longestWait = given.number("EVERY")});
}

Supply supplyOf(Session& session, const Arguments& given) {
  const std::optional<double> rate = given.number("RATE"), massRate = given.number("MASS_RATE"),
                              seed = given.number("SEED");
  if (rate.has_value() == massRate.has_value()) throw Error("a source has one rate; give either RATE or MASS_RATE");
  Supply supply{.rate = rate.value_or(massRate.value_or(0)), .isRateOfMass = massRate.has_value()};
  std::tie(supply.smallest, supply.largest) = radiiOf(given);
  supply.lastBatch = supply.start = std::max(given.number("START_TIME").value_or(0), session.state.time);
  supply.end = given.number("END_TIME").value_or(supply.end);
  if (supply.end <= supply.start && session.doubt == Doubt::None) {
    throw Error(given.option("END_TIME")->place(), "the source starts at time {}; give a later one",
                session.model.units.show(supply.start, kTime));
  }
  supply.mostCount = given.number("TOTAL_COUNT").value_or(supply.mostCount);
  supply.mostMass = given.number("TOTAL_MASS").value_or(supply.mostMass);
  if (const Argument* velocity = given.option("VELOCITY")) supply.velocity = velocity->vector();
  if (const Argument* spin = given.option("ANGULAR_VELOCITY")) supply.spin = spin->vector();
  supply.container = containerOf(session, given);
  supply.random = {seed ? static_cast<uint64_t>(std::llround(*seed)) : session.state.random.next()};
  supply.nextRadius = supply.random.uniform(supply.smallest, supply.largest);
  return supply;
}

void createSource(Session& session, const Arguments& given) {
  const Supply supply = supplyOf(session, given);
  Flow& source = addFlow(session, given);
  source.supply = supply;
  if (session.doubt == Doubt::None) checkWidth(regionOf(source.zone), supply.largest);
  session.doubtAfterRun = std::max(session.doubtAfterRun, Doubt::Particles);
}

}  // namespace

void addFlowStatements(std::vector<Statement>& table) {
  using namespace parameter;
  using enum Statement::Effect;
  const Parameter name = newItem("Its name. COUNT and MASS give what has passed so far."),
                  every = number("EVERY", kTime, kPositive, "The longest time between two batches.");
  for (std::vector<Parameter>& form :
       zoneForms({name, item("cluster", anyOf(ItemKind::Cluster), "What the particles join.")}, radiusParameters())) {
    table.push_back(
        {"CREATE SOURCE",
         Builds,
         std::move(form),
         {number("RATE", kFrequency, kPositive, "Particles in a unit of time.").otherwise("from MASS_RATE"),
          number("MASS_RATE", kMass / kTime, kPositive, "Their mass in a unit of time.").otherwise("from RATE"),
          triple("VELOCITY", kSpeed, "Of the centre.").otherwise("the cluster's"),
          triple("ANGULAR_VELOCITY", kSpin, "In world axes.").otherwise("the cluster's"),
          number("START_TIME", kTime, kNotNegative, "The TIME at which it opens.").otherwise("now"),
          number("END_TIME", kTime, kPositive, "The TIME at which it closes.").otherwise("never"),
          whole("TOTAL_COUNT", {1, Model::kMostBodies}, "It closes after so many.").otherwise("no limit"),
          number("TOTAL_MASS", kMass, kPositive, "It closes before it would pass this.").otherwise("no limit"),
          containerOption(),
          whole("SEED", {0, 0x1p53}, "The same seed gives the same particles.").otherwise("drawn as RANDOM draws"),
          every.otherwise("what a new particle takes to leave the region, or to go 8 diameters")},
         createSource,
         "Adds particles to a cluster as runs go, clear of all bodies that interact. It warns if it cannot keep up."});
  }
  for (std::vector<Parameter>& form :
       zoneForms({name, item("what", kSets | anyOf(ItemKind::All), "It takes only particles of clusters.")}, {})) {
    table.push_back({"CREATE SINK",
                     Builds,
                     std::move(form),
                     {choice("TAKES", {"INSIDE", "OUTSIDE"}, "Where a centre must be.").otherwise("INSIDE"),
                      every.otherwise("short enough that no particle flies through")},
                     [](Session& session, const Arguments& given) {
                       addFlow(session, given).takesOutside = given.number("TAKES") == 1.0;
                     },
                     "Removes the particles that enter a region, or leave it, as runs go."});
  }
  for (const std::string_view words : {"DELETE SOURCE", "DELETE SINK"}) {
    table.push_back({words,
                     Builds,
                     {item("what", anyOf(ItemKind::Flow), "The particles that there are stay.")},
                     {},
                     [](Session& session, const Arguments& given) { retire(session, given[0].item()); },
                     "Removes it, and frees the name."});
  }
}

}  // namespace pawl
