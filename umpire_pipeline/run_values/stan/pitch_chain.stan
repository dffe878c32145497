// Expected runs over all pitches, as the value of a Markov chain on base-out state and count.
//
// A pitch has one of K results. Their odds depend on the count, shifted by a partially pooled effect of the
// state. What a result does to runners, outs and the score is categorical with a Dirichlet prior, so it is
// drawn exactly in the generated quantities. A two-strike foul changes nothing and is left out.
functions {
  // The states' effects on the log-odds. They average zero over all pitches, which fixes the first state's.
  matrix state_shifts(matrix raw, matrix variance, matrix guess, matrix precision, row_vector balance) {
    matrix[rows(raw), cols(raw)] others = variance .* precision .* guess + sqrt(variance) .* raw;
    return append_row(balance * others, others);
  }

  // Each of the J kinds of move has a row per state: chances of the 24 next states, then mean runs.
  array[] matrix draw_moves_rng(int J, array[] int kind, array[] int from, array[] int to, vector runs,
                                vector weight) {
    array[J] matrix[24, 25] moves = rep_array(rep_matrix(0, 24, 25), J);
    array[J] vector[24] total = rep_array(zeros_vector(24), J);
    array[size(kind)] real share = gamma_rng(weight, 1);
    for (m in 1 : size(kind)) {
      if (to[m] <= 24) { // 25 is the end of the half-inning
        moves[kind[m], from[m], to[m]] += share[m];
      }
      moves[kind[m], from[m], 25] += share[m] * runs[m];
      total[kind[m], from[m]] += share[m];
    }
    for (j in 1 : J) {
      moves[j] = diag_pre_multiply(inv(total[j]), moves[j]);
    }
    return moves;
  }
}
data {
  int<lower=3> K; // results: ball, strike, then those that end the plate appearance
  matrix[12, K] count_results;
  matrix[24, K] state_results;
  matrix[24, 12] pitches;

  // Kinds of move: 1 ball four, 2 strike three, 3 to K the other results, K + 1 any other ball or strike.
  int<lower=1> M;
  array[M] int<lower=1, upper=K + 1> move_kind;
  array[M] int<lower=1, upper=24> move_from;
  array[M] int<lower=1, upper=25> move_to;
  vector[M] move_runs;
  vector<lower=0>[M] move_weight; // times seen, plus the prior's share
}
transformed data {
  // Rough estimates and their precisions. They rescale the parameters for the sampler and leave the
  // posterior as it is.
  matrix[12, K] smoothed = count_results + 0.5;
  matrix[24, K] expected = pitches * diag_pre_multiply(inv(smoothed * ones_vector(K)), smoothed) + 0.5;
  matrix[24, K] excess = log((state_results + 0.5) ./ expected);
  matrix[12, K - 1] odds_guess = log(smoothed[ : , 2 : ]) - rep_matrix(log(smoothed[ : , 1]), K - 1);
  matrix[12, K - 1] odds_scale = sqrt(inv(smoothed[ : , 2 : ]) + rep_matrix(inv(smoothed[ : , 1]), K - 1));
  matrix[23, K - 1] shift_guess = excess[2 : , 2 : ] - rep_matrix(excess[2 : , 1], K - 1);
  matrix[23, K - 1] shift_precision = inv(inv(expected[2 : , 2 : ]) + rep_matrix(inv(expected[2 : , 1]), K - 1));
  vector[24] state_pitches = pitches * ones_vector(12) + 1;
  row_vector[23] balance = -state_pitches[2 : ]' / state_pitches[1];
}
parameters {
  matrix[12, K - 1] odds_raw;
  matrix[23, K - 1] shift_raw;
  row_vector<lower=0>[K - 1] spread;
}
model {
  matrix[12, K - 1] log_odds = odds_guess + odds_scale .* odds_raw; // against a ball
  matrix[23, K - 1] variance = inv(shift_precision + rep_matrix(inv_square(spread), 23));
  matrix[24, K - 1] shift = state_shifts(shift_raw, variance, shift_guess, shift_precision, balance);
  target += 0.5 * sum(log(variance)); // the Jacobian of that rescaling

  to_vector(log_odds) ~ normal(-2, 3);
  spread ~ lognormal(log(0.08), 0.5);
  to_vector(shift[2 : ]) ~ normal(0, to_vector(rep_matrix(spread, 23)));

  // The multinomial likelihood of all 288 cells, collapsed onto its margins.
  target += sum(count_results[ : , 2 : ] .* log_odds) + sum(state_results[ : , 2 : ] .* shift)
            - sum(pitches .* log1p(exp(shift) * exp(log_odds)'));
}
generated quantities {
  matrix[24, 12] expected_runs;
  matrix[12, K - 1] count_odds = exp(odds_guess + odds_scale .* odds_raw);
  matrix[24, K - 1] state_odds = exp(state_shifts(shift_raw, inv(shift_precision + rep_matrix(inv_square(spread), 23)),
                                                  shift_guess, shift_precision, balance));
  {
    array[K + 1] matrix[24, 25] moves = draw_moves_rng(K + 1, move_kind, move_from, move_to, move_runs, move_weight);
    // ahead[c] holds, from count c, the chances of each state at the next batter, then the runs until then.
    array[12] matrix[24, 25] ahead;
    for (back in 1 : 12) {
      int c = 13 - back;
      matrix[24, K] odds = append_col(ones_vector(24), diag_post_multiply(state_odds, count_odds[c]));
      matrix[24, K] chance = diag_pre_multiply(inv(odds * ones_vector(K)), odds);
      ahead[c] = rep_matrix(0, 24, 25);
      for (k in 1 : K) {
        matrix[24, 25] after = moves[k];
        if ((k == 1 && c <= 9) || (k == 2 && c % 3 != 0)) {
          after = moves[K + 1][ : , 1 : 24] * ahead[k == 1 ? c + 3 : c + 1];
          after[ : , 25] += moves[K + 1][ : , 25];
        }
        ahead[c] += diag_pre_multiply(chance[ : , k], after);
      }
    }
    vector[24] new_batter = (identity_matrix(24) - ahead[1][ : , 1 : 24]) \ ahead[1][ : , 25];
    for (c in 1 : 12) {
      expected_runs[ : , c] = ahead[c] * append_row(new_batter, 1);
    }
  }
}
