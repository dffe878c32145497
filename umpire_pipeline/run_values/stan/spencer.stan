// Spencer (2020): runs to the end of the half-inning by base-out state, outcome and count of a take.
//
// A negative binomial's log mass is a term in (runs, phi) plus terms linear in runs. So the data enter only
// through each cell's count and total, and one histogram of runs per phi: exact, at a cost that does not grow.
functions {
  // Written with log1p, so that nothing cancels when warm-up tries an enormous phi.
  real cells_log_mass(vector n, vector runs, vector mu, vector phi) {
    return dot_product(runs, log(mu)) - dot_product(runs + n .* phi, log1p(mu ./ phi));
  }

  // at_least[r] counts the rows with r runs or more: gamma(y + phi) / gamma(phi) is a product of y terms.
  real histogram_log_mass(vector at_least, real phi) {
    int most = num_elements(at_least);
    return dot_product(at_least, log1p(linspaced_vector(most, 0, most - 1) / phi));
  }

  // Counts are ordered 0-0, 0-1, 0-2, 1-0, ... 3-2.
  vector strikeout_chances(vector p_strike) {
    vector[12] chance;
    for (back in 1 : 12) {
      int c = 13 - back;
      real after_strike = c % 3 == 0 ? 1 : chance[c + 1];
      real after_ball = c > 9 ? 0 : chance[c + 3];
      chance[c] = p_strike[c] * after_strike + (1 - p_strike[c]) * after_ball;
    }
    return chance;
  }
}
data {
  int<lower=2> most_runs;
  matrix[24, 7] outcome_n; // columns: walk, strikeout, single, double, triple, home run, other
  matrix[24, 7] outcome_runs;
  array[24] vector[most_runs] state_at_least;
  matrix[24, 12] take_n;
  matrix[24, 12] take_runs;
  vector[most_runs] take_at_least;
}
transformed data {
  vector[24] state_n = outcome_n * ones_vector(7);
  vector[24] state_runs = outcome_runs * ones_vector(7);
}
parameters {
  vector<lower=0>[24] mu_state;
  matrix<lower=0>[24, 7] mu_outcome;
  vector<lower=0>[7] lambda;
  vector<lower=0, upper=1>[12] p_strike;
  vector<lower=0>[24] phi;
  real<lower=0> phi_take;
}
model {
  vector[12] p_strikeout = strikeout_chances(p_strike);
  matrix[24, 12] mu_take = mu_outcome[ : , 1 : 2] * append_col(1 - p_strikeout, p_strikeout)';

  mu_state ~ exponential(1);
  to_vector(mu_outcome) ~ exponential(to_vector(inv(mu_state) * inv(lambda)'));
  lambda ~ normal(1, 0.1);
  p_strike ~ normal(0.5, 0.2);
  phi ~ lognormal(0, 1);
  phi_take ~ lognormal(0, 1);

  target += cells_log_mass(state_n, state_runs, mu_state, phi);
  target += cells_log_mass(to_vector(outcome_n), to_vector(outcome_runs), to_vector(mu_outcome),
                           to_vector(rep_matrix(phi, 7)));
  target += cells_log_mass(to_vector(take_n), to_vector(take_runs), to_vector(mu_take), rep_vector(phi_take, 288));
  // Each plate appearance is counted under its state and again under its outcome.
  for (g in 1 : 24) {
    target += 2 * histogram_log_mass(state_at_least[g], phi[g]);
  }
  target += histogram_log_mass(take_at_least, phi_take);
}
