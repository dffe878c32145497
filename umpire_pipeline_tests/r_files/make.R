# Writes the files beside it, of invented rows. Run it in this folder: Rscript make.R
umpires <- data.frame(
  game_pk = 745001:745003,
  umpire_id = c(427001, NA, 427003),
  umpire_name = c("Alfonso M\u00e1rquez", NA, iconv("Jos\u00e9 Pe\u00f1a", "UTF-8", "latin1")),
  position = factor(c("HP", NA, "HP"), levels = c("1B", "HP")),
  day = as.Date(c("2024-06-13", NA, "2024-06-04")),
  whole_day = data.table::as.IDate(c("2024-06-13", NA, "2024-06-04")),
  midnight = as.POSIXct(c("2024-06-13", NA, "2024-06-04"), tz = "Asia/Tokyo"),
  is_chief = c(TRUE, NA, FALSE),
  outs = c(54L, NA, 51L),
  big = bit64::as.integer64(c(745001, NA, 3)),
  as_text = as.character(1:3)
)
saveRDS(umpires, "data_frame.rds")
saveRDS(umpires, "version_2.rds", version = 2, compress = "bzip2")
saveRDS(umpires, "ascii.rds", ascii = TRUE, compress = FALSE)
saveRDS(tibble::add_column(tibble::as_tibble(umpires), crew = list(1, 2:3, "a")), "tibble.rds", compress = "xz")
saveRDS(list(notes = "June", umpires = umpires), "list.rds")

baseballr <- data.table::as.data.table(umpires)
class(baseballr) <- c("baseballr_data", "tbl_df", "tbl", "data.table", "data.frame")
attr(baseballr, "baseballr_timestamp") <- as.POSIXct("2024-06-14", tz = "UTC")
saveRDS(baseballr, "baseballr.rds")

parks <- data.frame(park = "Fenway", feet = 310)
twice <- compiler::cmpfun(function(x) 2 * x)
fit <- lm(outs ~ game_pk, umpires)
again <- umpires
save(parks, twice, fit, umpires, file = "workspace.RData")
save(umpires, parks, again, file = "two_tables.rda")
save(twice, parks, file = "no_table.RData")

long <- strrep("x", 1e5)
saveRDS(cbind(umpires[rep(1, 2e4), 1:3], note = factor(long), row.names = NULL), "long_level.rds", compress = "xz")
saveRDS(data.frame(game_pk = 1:2e9), "long_sequence.rds")
