#include <cmath>

#include "import/particle_list.hpp"
#include "language/statements/families.hpp"
#include "language/statements/named_file.hpp"
#include "language/statements/properties.hpp"
#include "language/statements/zones.hpp"

namespace pawl {
namespace {

using namespace dimension;

void createCluster(Session& session, const Arguments& given) {
  const auto id = static_cast<uint32_t>(session.model.sets.size());
  session.declare(given[0], {ItemKind::Cluster, id});
  BodySet cluster{session.spell(given[0])};
  PropertyTarget target{session.model, session.model.defaultTraits(), cluster.velocity, cluster.spin, 1, {}};
  applyProperties(session, target, given.options);
  cluster.particle = target.traits;
  cluster.particle.cluster = id;
  session.joinOpenGroups(cluster.particle);
  session.model.sets.push_back(std::move(cluster));
}

/// Adds particles to the cluster that a statement names first, with the motion that its options give.
class Feeder {
 public:
  Feeder(Session& session, const Arguments& given) : session_(session) {
    const BodySet& cluster = session.model.sets[given[0].item().id];
    traits_ = cluster.particle;
    session.joinOpenGroups(traits_);
    const Argument *velocity = given.option("VELOCITY"), *spin = given.option("ANGULAR_VELOCITY");
    velocity_ = velocity != nullptr ? velocity->vector() : cluster.velocity;
    spin_ = spin != nullptr ? spin->vector() : cluster.spin;
  }

  void add(Vec3 centre, double radius, Vec3 moreVelocity = {}, Vec3 moreSpin = {}) const {
    addParticle(session_, traits_, {centre, radius}, velocity_ + moreVelocity, spin_ + moreSpin);
  }

 private:
  Session& session_;
  Traits traits_;
  Vec3 velocity_, spin_;
};

void fill(Session& session, const Arguments& given) {
  const Zone zone = zoneOf(given, 1);
  const auto [smallest, largest] = radiiOf(given);
  const std::optional<double> count = given.number("COUNT"), seed = given.number("SEED");
  const Model& model = session.model;
  PackingOrder order{regionOf(zone), smallest, largest, {}, 0, Model::kMostBodies - model.bodies.size()};
  if (count) order.count = std::llround(*count);
  order.seed = seed ? std::llround(*seed) : session.state.random.next();

  const Obstacles obstacles(session, zone, containerOf(session, given));
  const std::vector<Ball> balls = pack(order, obstacles.balls, obstacles.walls, obstacles.solids);
  const Feeder feeder(session, given);
  for (const Ball& ball : balls) feeder.add(ball.centre, ball.radius);
  session.output->note("filling", fmt::format("{}: filled {} particles into {}", given.place.where(), balls.size(),
                                              model.nameOf(given[0].item())));
}

void importParticles(Session& session, const Arguments& given) {
  const double length = session.toModelUnits(kLength), speed = session.toModelUnits(kSpeed),
               spin = session.toModelUnits(kSpin);
  std::optional<double> unit = given.number("UNIT");
  if (unit) *unit /= length;  // the table is in the units of the file that names it
  const std::vector<ListedParticle> particles =
      readNamedFile(session, given[2], given.place, [&](const Source& source) {
        return readParticles(source, session.variables.system(session.variables.context.units), unit);
      });
  const Feeder feeder(session, given);
  for (const ListedParticle& p : particles)
    feeder.add(p.centre * length, p.radius * length, p.velocity * speed, p.spin * spin);
}

}  // namespace

void addClusterStatements(std::vector<Statement>& table) {
  using namespace parameter;
  using enum Statement::Effect;
  const Parameter cluster = item("cluster", anyOf(ItemKind::Cluster), "What the particles join.");
  const Parameter velocity = triple("VELOCITY", kSpeed, "Of the centre.").otherwise("the cluster's");
  const Parameter spin = triple("ANGULAR_VELOCITY", kSpin, "In world axes.").otherwise("the cluster's");
  const std::vector<Parameter> filling{
      whole("COUNT", {1, Model::kMostBodies}, "How many. Up to about half of the volume can be filled.")
          .otherwise("0.3 of the free volume"),
      whole("SEED", {0, 0x1p53}, "The same seed gives the same particles.").otherwise("drawn as RANDOM draws"),
      containerOption(), velocity, spin};

  table.push_back(
      {"CREATE CLUSTER",
       Builds,
       {newItem("Its name.")},
       propertyOptions(Property::Needs::Spin),
       createCluster,
       "Makes an empty cluster. Its particles are spheres with its properties, named name[1], name[2] and so on."});
  table.push_back({"ADD PARTICLE",
                   Builds,
                   {cluster, triple("c", kLength, "The centre."), number("r", kLength, kPositive, "The radius.")},
                   {velocity, spin},
                   [](Session& session, const Arguments& given) {
                     Feeder(session, given).add(given[1].vector(), given[2].number());
                   },
                   "Adds one particle to a cluster."});
  for (std::vector<Parameter>& form : zoneForms({cluster}, radiusParameters())) {
    table.push_back({"FILL CLUSTER", Fills, std::move(form), filling, fill,
                     "Scatters particles in a region, clear of each other and of all bodies that interact."});
  }
  table.push_back(
      {"IMPORT PARTICLES",
       Builds,
       {cluster,
        keyword("FILENAME"),
        {"file", Type::Path, "A table with columns x, y, z and r or d, and perhaps vx, vy, vz and wx, wy, wz."}},
       {number("UNIT", kLength, kPositive, "The length of 1 in columns that state no unit, as in 1[mm].")
            .otherwise("the macro's")},
       importParticles,
       "Adds the particles of a CSV file. Their motion adds to the cluster's."});
}

}  // namespace pawl
